/* SPDX-License-Identifier: BSD-3-Clause */
/* The tests that one call site makes of its size, chosen from the sizes that it saw. */
#ifndef PGO_GUIDE_CHAIN_H
#define PGO_GUIDE_CHAIN_H

#include "base/common.h"

enum {
    MOST_TESTS = 6,
    LARGEST_WITHOUT_LOOP = 256,
    LARGEST_INLINE_SIZE = 2048
};

/* A test for low <= size <= high, and the inline copy of those sizes. */
typedef struct {
    guint low, high;
    double share; /* of the site's calls: those that pass this test and no earlier one */
} SizeTest;

/* Sizes that pass no test go to the site's fallback. */
typedef struct {
    SizeTest tests[MOST_TESTS];
    guint count;
} Chain;

/* The cheapest chain found for a histogram, among those of at most so many bytes of code. */
Chain chain_choose(const json_t *sizes, guint most_bytes);

/* An estimate of its code, for 32-byte moves. */
guint chain_bytes(const Chain *chain);

#endif
