/* SPDX-License-Identifier: BSD-3-Clause */
/* The tests that one call site makes of its size, chosen from the sizes that it saw. */
#pragma once

#include "model/guide.h"
#include "model/site.h"

enum {
    LARGEST_WITHOUT_LOOP = 256
};

/* Sizes that pass no test go to the site's fallback. */
typedef struct {
    SizeTest tests[MOST_TESTS];
    guint count;
} Chain;

/* The cheapest chain found for a histogram, among those of at most so many bytes of code. */
Chain chain_choose(const Histogram *sizes, guint most_bytes);

/* An estimate of its code, for 32-byte moves. */
guint chain_bytes(const Chain *chain);
