/* SPDX-License-Identifier: BSD-3-Clause */
/* A size histogram, and the few entries that stand for it in a reduced test. */
#ifndef PGO_COMMANDS_UPSTREAM_SIZES_H
#define PGO_COMMANDS_UPSTREAM_SIZES_H

#include "base/common.h"

enum {
    SIZES_WHOLE = 10000, /* what the parts add up to, as probes/test.c expects */
    SIZES_EXACT = 8,     /* the most frequent sizes are kept as they are */
    SIZES_GROUPS = 12,   /* the rest become groups of about equal weight, each at its mean */
    SIZES_LARGEST = 1 << 20,
    SIZES_LARGEST_MEAN = 16 << 10,
};

typedef struct {
    guint size;
    double count;
} SizeCount;

typedef struct {
    GArray *exact; /* SizeCount, the most frequent first */
    double calls;
    struct {
        guint size, parts;
    } reduced[SIZES_EXACT + SIZES_GROUPS];
    guint reduced_count;
} Sizes;

/* From {"60": count, ...}. Fails if that is empty or damaged, or too large to train on quickly. */
Sizes *sizes_from_json(const json_t *histogram, GError **error);
void sizes_free(Sizes *sizes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sizes, sizes_free)

/* The size of a rank, from 0; a count of 0 if there are fewer. */
SizeCount sizes_ranked(const Sizes *sizes, guint rank);

/* The macros that probes/test.c needs. */
char *sizes_to_c(const Sizes *sizes);
/* "size count" lines. */
char *sizes_to_text(const Sizes *sizes);

#endif
