/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the builds to observe at work, within the time that the project allows. */
#ifndef PGO_EXPLAIN_PERF_H
#define PGO_EXPLAIN_PERF_H

#include "plan/plan.h"

/* Adds "perf" and "perf_notes" to the record, which has its "training" and "delivered". */
void perf_add(const Plan *plan, const json_t *hot_sites, json_t *record);

#endif
