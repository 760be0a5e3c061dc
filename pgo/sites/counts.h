/* SPDX-License-Identifier: BSD-3-Clause */
/* Histograms as JSON holds them: {"60": 123, ...}. Anything else reads as an empty one. */
#ifndef PGO_SITES_COUNTS_H
#define PGO_SITES_COUNTS_H

#include "base/common.h"

typedef struct {
    guint64 value;
    double count, share;
} Bin;

void counts_add(json_t *counts, guint64 value, json_int_t count);
/* Puts the members in ascending order. */
void counts_sort(json_t *counts);

/* The Bins that are not empty, the fullest first. */
GArray *counts_bins(const json_t *counts);
/* All zeros if there is none. */
Bin counts_fullest(const json_t *counts);
gboolean counts_have(const json_t *counts, guint64 value);

/* The largest power of two, up to 64, that divides every value: the alignment of offsets. */
guint counts_alignment(const json_t *offsets);

#endif
