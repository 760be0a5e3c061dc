/* SPDX-License-Identifier: BSD-3-Clause */
/* A measured ratio, with its interval and verdict. */
#pragma once

#include "base/common.h"

/* Ratios that lie this close to 1, with their whole interval, count as the same. */
#define SAME_WITHIN 0.02

typedef enum {
    VERDICT_UNCLEAR,
    VERDICT_SAME,
    VERDICT_FASTER,
    VERDICT_SLOWER
} Verdict;

typedef struct {
    double ratio, low, high; /* low and high bound the ratio at 95%. A ratio of 0: no estimate */
    Verdict verdict;
} Estimate;

const char *verdict_name(Verdict verdict);
