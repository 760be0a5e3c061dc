/* SPDX-License-Identifier: BSD-3-Clause */
/* How much room the hot functions take in the instruction cache. */
#ifndef PGO_EXPLAIN_FOOTPRINT_H
#define PGO_EXPLAIN_FOOTPRINT_H

#include "plan/plan.h"

/* The rows of "code", for a set {PROGRAM: {FUNCTION: true}}. A variant that has inlined a function
 * everywhere has no row for it. */
json_t *footprints_measure(const Plan *plan, const json_t *functions);

#endif
