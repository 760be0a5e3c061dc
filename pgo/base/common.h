/* SPDX-License-Identifier: BSD-3-Clause */
/* What every part of the driver uses: GLib, Jansson, our errors and a few list helpers. */
#ifndef PGO_BASE_COMMON_H
#define PGO_BASE_COMMON_H

#include <glib.h>
#include <jansson.h>
#include <string.h>

#define PGO_ERROR g_quark_from_static_string("pktpgo")

typedef enum {
    ERROR_FAILED,     /* exit status 1 */
    ERROR_USAGE,      /* exit status 2 */
    ERROR_CANNOT_RUN, /* a program could not be started, as opposed to having failed */
    ERROR_CHECK,      /* a build gave a wrong result */
    ERROR_INTERRUPTED,
} ErrorCode;

/* These set the error and give FALSE. A message names the cause, then the remedy. */
#define fail(error, ...) (g_set_error(error, PGO_ERROR, ERROR_FAILED, __VA_ARGS__), FALSE)
#define fail_usage(error, ...) (g_set_error(error, PGO_ERROR, ERROR_USAGE, __VA_ARGS__), FALSE)
#define fail_within(error, ...) (g_prefix_error(error, __VA_ARGS__), FALSE)
/* For a function that gives a pointer: return null_after(fail(error, ...)). */
#define null_after(failure) ((void)(failure), NULL)

/* In a function that ends with (format, ...): the text that those make, for the caller to free. */
#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list rest;                                                                              \
        va_start(rest, format);                                                                    \
        char *made = g_strdup_vprintf(format, rest);                                               \
        va_end(rest);                                                                              \
        made;                                                                                      \
    })

/* Appends to the message of an error that is set. */
G_GNUC_PRINTF(2, 3) gboolean fail_also(GError **error, const char *format, ...);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* FOR_EACH(const char *, name, names) visits a GPtrArray; break and continue work as usual. */
// NOLINTBEGIN(bugprone-macro-parentheses): type and item form a declaration
#define FOR_EACH(type, item, array)                                                                \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (type item;                                                                            \
             item##_index < (array)->len && (item = (array)->pdata[item##_index], TRUE);           \
             item##_index++)
/* The same for a JSON array, which may be NULL. */
#define JSON_FOR_EACH(item, array)                                                                 \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (json_t * item; (item = json_array_get(array, item##_index)); item##_index++)
// NOLINTEND(bugprone-macro-parentheses)

/* A list of owned strings, whose pdata ends with NULL and so serves as an argv. */
typedef GPtrArray Strings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strings, g_ptr_array_unref)

Strings *strings_new(void);
void strings_add(Strings *list, const char *text);
void strings_add_new(Strings *list, const char *text); /* unless it is there already */
G_GNUC_PRINTF(2, 3) void strings_addf(Strings *list, const char *format, ...);
void strings_add_all(Strings *list, const char *const *texts); /* texts may be NULL */
/* Adds the parts of text between any of the separators, trimmed, without repeats. */
void strings_add_split(Strings *list, const char *text, const char *separators);
gboolean strings_contain(const Strings *list, const char *text);
void strings_sort(Strings *list);
char *strings_join(const Strings *list, const char *separator);
const char *const *strings_vector(const Strings *list);
json_t *strings_to_json(const Strings *list);
Strings *strings_from_json(const json_t *array);
/* The words as a shell would need them typed. */
char *strings_to_command(const Strings *words);

/* A literal argv. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Members of a JSON object: "" or 0 if absent. */
const char *json_text(const json_t *object, const char *key);
double json_figure(const json_t *object, const char *key);
/* A JSON string from any bytes, or null from NULL. */
json_t *json_from_text(const char *text);

/* The first group of the first match of a pattern in which ^ and $ match at each line, or NULL. */
char *text_match(const char *text, const char *pattern);

/* Seconds on the monotonic clock. */
double now(void);

#endif
