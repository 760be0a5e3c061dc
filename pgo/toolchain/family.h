/* SPDX-License-Identifier: BSD-3-Clause */
/* Everything that differs between GCC and Clang. A profile is a folder in the family's own form. */
#pragma once

#include "toolchain/step.h"

/* One function of a profile. */
typedef struct {
    const char *name;
    double counts;    /* the sum of its branch counters */
    double hottest;   /* the largest of them */
    double copies;    /* calls of memcpy and its kin whose size was recorded */
    gboolean applied; /* whether a build took this function's profile */
} Trained;

typedef struct {
    const char *folder;
    guint weight;
} Ingredient;

struct Family {
    const char *name, *title;           /* "gcc", "GCC" */
    const char *cxx_name;               /* "g++" */
    const char *instrumentation_symbol; /* the start of names that only instrumented code has */

    /* Sets merger, archiver and missing. */
    void (*find_tools)(Compiler *compiler);

    /* For compiling, and then for linking, an instrumented build. */
    const char *const *instrument_flags, *const *instrument_link_flags;
    /* For compiling with a profile, and then for not shrinking the code that training missed. */
    const char *const *use_flags, *const *keep_untrained_flags;

    /* With use_flags, where it is pktpgo and not the compiler that judges a stale profile. */
    const char *const *proof_flags;

    /* Keep calls of memcpy that look alike from being merged, so that each can be counted. */
    const char *const *distinct_call_flags;

    const Step *steps; /* ends with a NULL name */
    /* For STEP_CONTEXT: instruments a build that already has a profile. */
    const char *const *context_flags;
    /* For STEP_ORDER: appends the linker's lines for a function of a profile. */
    void (*list_in_order)(const char *function, GString *lines);

    /* Makes the programs of an instrumented build write their raw profiles into a folder. */
    void (*direct_raw)(const char *build, const char *raw, Strings *setenv);
    /* Turns a folder of raw profiles, which is not empty, into a profile. */
    gboolean (*collect)(const Compiler *compiler, const char *build, const char *raw,
                        const char *profile, const char *log, GError **error);
    gboolean (*mix)(const Compiler *compiler, const Ingredient *parts, guint count,
                    const char *profile, const char *log, GError **error);

    /* The Trained functions that ran, kept. After a build with the profile, build and build_output
     * tell which of them were applied; otherwise they are NULL. */
    GPtrArray *(*read)(const Compiler *compiler, const char *profile, const char *build,
                       const char *build_output, GError **error);
    /* Puts a profile where use_flags look for it. */
    gboolean (*install)(const char *profile, const char *build, GError **error);
    /* Matches the lines of a build's output that are meant for read, not for people; or NULL. */
    const char *chatter;

    /* Why a profiled memcpy got no fast path for its commonest size, which had that share and
     * number of the calls. NULL if by its known rules it should have. */
    char *(*why_unguarded)(guint64 size, double share, double calls);
    /* How to make it call libc where it expands a copy of unknown size in place. */
    const char *fallback_advice;
};

extern const Family GCC_FAMILY, CLANG_FAMILY;
/* In the order in which compilers are listed. It ends with NULL. */
extern const Family *const FAMILIES[];

/* NULL if there is none of that name. */
const Family *family_named(const char *name);

void trained_sort(GPtrArray *list); /* the hottest first */
