/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide: what each hot call of memcpy or rte_memcpy expands to with one compiler, and why.
 * Bundles and reports carry it. docs/guided.md describes the members. */
#pragma once

#include "model/schema.h"

enum {
    GUIDE_FORMAT = 2, /* format 1 knows only rte_memcpy, and finds a call by its line's number */
    MOST_TESTS = 6,
    LARGEST_INLINE_SIZE = 2048
};

/* A test for low <= size <= high, and the inline copy of those sizes. */
typedef struct {
    guint low, high;
    guint permille; /* of the site's calls: those that pass this test and no earlier one */
    gboolean unrolled;
} SizeTest;

/* A way to copy any size. */
typedef struct {
    const char *name, *words;
    const char *call;  /* in C */
    const char *needs; /* a macro that the compiler must define for it to be worth trying, or "" */
    guint bytes;       /* of code, by estimate */
} Fallback;

#define COMPILERS_OWN "compiler"

/* It ends with a NULL name. */
extern const Fallback FALLBACKS[];
const Fallback *fallback_named(const char *name); /* or NULL */

/* A measured ratio that is given no verdict. All are 0 if nothing was measured. */
typedef struct {
    double ratio, low, high;
} Lead;

typedef struct {
    const char *file, *function;
    const char *match; /* format 1: the end of the path by which a call is recognised */
    guint line, last_line;
    GPtrArray *tests;           /* of SizeTest */
    const char *fallback;       /* for the sizes that pass none */
    guint text, heading, twins; /* the Mark of its line */
    GPtrArray *units;           /* of texts: the names of the sources in which it ran */

    const char *chosen, *second; /* in words */
    const char *decided_by;      /* "replay", "generality", "program" or "model" */
    Lead *lead;                  /* of the one over the other, in a replay that chose nothing */
    GPtrArray *tried;            /* of NamedFigure: nanoseconds for a call, the fastest first */
} GuidedSite;

typedef struct {
    guint format;
    guint bytes;          /* of code, by estimate */
    GPtrArray *sites;     /* of GuidedSite */
    const char *compiler; /* with its settings */
    Lead *in_program;     /* over the best other guide, in the race that settled the close calls */
} Guide;

extern const Schema GUIDE_SCHEMA;

/* Whether its calls get a routine at all. */
gboolean guided_site_has_routine(const GuidedSite *site);

/* Whether a guide from elsewhere, or NULL, holds only what pktpgo could have put in. */
gboolean guide_validate(const Guide *guide, GError **error);
