/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the builds to observe at work, within the time that the project allows. */
#ifndef PGO_EXPLAIN_PERF_H
#define PGO_EXPLAIN_PERF_H

#include "model/report.h"
#include "plan/plan.h"

/* Adds perf and perf_notes to the report, which has its training and what was delivered. */
void perf_add(const Plan *plan, const GPtrArray *hot_sites, Report *report);

#endif
