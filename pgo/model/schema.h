/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns facts into JSON and back, by a table of their members. Facts live in kept memory.
 *
 *     member                      JSON                        read, if absent or of another type
 *     const char *                string                      ""
 *     double; guint, guint64      real; integer               0
 *     gboolean, and so any int    true or false               FALSE
 *     Estimate                    object; left out if none    a ratio of 0
 *     Estimate estimate           the same, inline
 *     GPtrArray *                 array, of texts or NESTED   an empty list
 *     another pointer             a NESTED fact               NULL
 *
 * Any text or list may be NULL for writing. */
#pragma once

#include "base/kept.h"
#include "model/estimate.h"

#include <stddef.h>

typedef enum {
    NULLABLE = 1 << 0,  /* if it is empty, 0 or NULL, null is written */
    OPTIONAL = 1 << 1,  /* if it is empty, 0 or NULL, it is left out */
    IF_SET = 1 << 2,    /* a list that is left out only if NULL, and reads as NULL if absent */
    BY_NAME = 1 << 3,   /* a list as an object. The key is the items' first member, a text */
    BY_NUMBER = 1 << 4, /* the same for a guint64. Neither has a row in the items' schema */
    INLINE = 1 << 5,    /* its own members stand among those of the fact */
    BARE = 1 << 6,      /* the only row: its value stands for the whole fact */
} MemberFlags;

typedef enum {
    FORM_TEXT,
    FORM_REAL,
    FORM_UINT,
    FORM_UINT64,
    FORM_FLAG,
    FORM_ESTIMATE,
    FORM_LIST,
    FORM_FACT
} MemberForm;

typedef struct Schema Schema;

typedef struct {
    const char *key;
    size_t offset;
    MemberForm form;
    const Schema *of;
    guint flags;
} Member;

struct Schema {
    size_t size;
    const Member *(*members)(void); /* a function gives the rows a scope in which Fact is known */
};

/* const Schema PROOF_SCHEMA is SCHEMA(PROOF_SCHEMA, Proof, MEMBER(matched), MEMBER(stale)). */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, members and optional flags
#define SCHEMA(name, Type, ...)                                                                    \
    static const Member *name##_members(void)                                                      \
    {                                                                                              \
        typedef Type Fact;                                                                         \
        static const Member members[] = {__VA_ARGS__, {0}};                                        \
        return members;                                                                            \
    }                                                                                              \
    const Schema name = {sizeof(Type), name##_members}
#define MEMBER(name, ...) MEMBER_AS(#name, name, NULL, __VA_ARGS__)
#define NESTED(name, schema, ...) MEMBER_AS(#name, name, &schema, __VA_ARGS__)
#define MEMBER_AS(key, name, schema, ...)                                                          \
    {key, offsetof(Fact, name), FORM_OF(((Fact *)0)->name), schema, 0 __VA_OPT__(|) __VA_ARGS__}
#define FORM_OF(member)                                                                            \
    _Generic(member,                                                                               \
        const char *: FORM_TEXT,                                                                   \
        double: FORM_REAL,                                                                         \
        guint: FORM_UINT,                                                                          \
        guint64: FORM_UINT64,                                                                      \
        gboolean: FORM_FLAG,                                                                       \
        Estimate: FORM_ESTIMATE,                                                                   \
        GPtrArray *: FORM_LIST,                                                                    \
        default: FORM_FACT)
// NOLINTEND(bugprone-macro-parentheses)

/* NULL gives NULL. So does JSON that is not an object, or not of the type of a BARE member. */
json_t *schema_write(const Schema *schema, const void *fact);
void *schema_read(const Schema *schema, const json_t *json);
/* Arrays; of texts, if schema is NULL. Items of another type are passed over. */
json_t *schema_write_list(const Schema *schema, const GPtrArray *facts);
GPtrArray *schema_read_list(const Schema *schema, const json_t *array);

/* For a pointer to a double, guint or gboolean, as in KEPT(double, 0), where 0 is not absence. */
extern const Schema REAL_SCHEMA, UINT_SCHEMA, FLAG_SCHEMA;

/* Items for lists BY_NAME. */
typedef struct {
    const char *name, *text;
} NamedText;

typedef struct {
    const char *name;
    double figure;
} NamedFigure;

typedef struct {
    const char *name;
    Estimate estimate;
} NamedEstimate;

extern const Schema NAMED_TEXT_SCHEMA, NAMED_FIGURE_SCHEMA, NAMED_ESTIMATE_SCHEMA;

/* The first fact of a list whose first member is that text, or NULL. The list may be NULL. */
void *fact_named(const GPtrArray *facts, const char *name);
/* The same, but one that is missing is added: of that size, with that name and otherwise zero. */
void *fact_for(GPtrArray *facts, const char *name, size_t size);
