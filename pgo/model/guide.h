/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide: for each hot call of rte_memcpy, its tests and its fallback. Bundles carry it. */
#pragma once

#include "model/schema.h"

enum {
    GUIDE_FORMAT = 1,
    MOST_TESTS = 6,
    LARGEST_INLINE_SIZE = 2048
};

/* A test for low <= size <= high, and the inline copy of those sizes. */
typedef struct {
    guint low, high;
    guint permille; /* of the site's calls: those that pass this test and no earlier one */
    gboolean unrolled;
} SizeTest;

typedef struct {
    const char *file, *function;
    const char *match; /* the end of the path by which a call is recognised */
    guint line, last_line;
    GPtrArray *tests;     /* of SizeTest */
    const char *fallback; /* "pktcpy" or "libc", for the sizes that pass none */
} GuidedSite;

typedef struct {
    guint format;
    guint bytes;      /* of code, by estimate */
    GPtrArray *sites; /* of GuidedSite */
} Guide;

extern const Schema GUIDE_SCHEMA;

/* Whether a guide from elsewhere, or NULL, holds only what guide_design could have put in. */
gboolean guide_validate(const Guide *guide, GError **error);
