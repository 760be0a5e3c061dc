/* SPDX-License-Identifier: BSD-3-Clause */
/* A mix of frame sizes, and the long shuffled sequence that is sent for it. */
#ifndef BENCH_SIZES_H
#define BENCH_SIZES_H

#include "size_list.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Too long for a branch predictor to learn. */
#define SEQUENCE_LENGTH 65536

struct size_share {
    uint32_t size;
    uint64_t count;
};

struct size_mix {
    struct size_share *shares; /* only the sizes that the data path can carry */
    size_t share_count;
    uint64_t frames; /* in all shares */
    uint64_t too_large;
    uint32_t largest;
};

/* Both exit with a message if the input is wrong. A file has lines of SIZE [COUNT]. */
void size_mix_parse_list(struct size_mix *mix, const char *list);
void size_mix_read_file(struct size_mix *mix, const char *path);
void size_mix_free(struct size_mix *mix);

/* Fills SEQUENCE_LENGTH sizes. Each size gets its share of them, to within one. */
void size_mix_shuffle(const struct size_mix *mix, uint64_t seed, uint32_t *sequence);

/* Prints `before` and how many frames are too large. Returns false, having printed nothing, if
 * none is. */
bool size_mix_print_too_large(const struct size_mix *mix, const char *before);

#endif
