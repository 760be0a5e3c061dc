/* SPDX-License-Identifier: BSD-3-Clause */
/* What each variant's compiler made of each hot site. */
#ifndef PGO_EXPLAIN_EMITTED_H
#define PGO_EXPLAIN_EMITTED_H

#include "plan/plan.h"

/* Gives each hot site its "emitted", and adds the functions that hold its code to a set, which is
 * {PROGRAM: {FUNCTION: true}}. A variant that cannot be read is left out with a warning. */
void emitted_add(const Plan *plan, const json_t *hot_sites, json_t *functions);

#endif
