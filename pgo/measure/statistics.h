/* SPDX-License-Identifier: BSD-3-Clause */
/* From paired timings to a ratio, its interval and a verdict. docs/measuring.md has the method. */
#ifndef PGO_MEASURE_STATISTICS_H
#define PGO_MEASURE_STATISTICS_H

#include "base/common.h"
#include "model/estimate.h"

/* log_ratios has one value for each of at least two independent launches. The verdict holds at
 * 95% for that many comparisons together. */
Estimate statistics_estimate(const double *log_ratios, guint launches, guint comparisons);

double statistics_median(const double *values, guint count);

/* The t with P(|T| < t) = confidence, for Student's distribution. */
double statistics_t(double confidence, guint degrees_of_freedom);

/* Sets "ratio", "low", "high" and "verdict" in an object, and returns it. */
json_t *estimate_into_json(Estimate estimate, json_t *object);

#endif
