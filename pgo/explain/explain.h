/* SPDX-License-Identifier: BSD-3-Clause */
/* The inspect stage: why the builds perform as they do. */
#ifndef PGO_EXPLAIN_EXPLAIN_H
#define PGO_EXPLAIN_EXPLAIN_H

#include "model/report.h"
#include "plan/plan.h"

/* Tells the progress display of the time that it will take. */
void explain_expect(const Plan *plan);

/* Adds the sites, code and perf to the report, unless the project turns that off. What cannot be
 * found out becomes a warning: only an interruption fails. Nothing else may run meanwhile. */
gboolean explain_run(Plan *plan, Report *report, GError **error);

#endif
