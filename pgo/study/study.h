/* SPDX-License-Identifier: BSD-3-Clause */
/* The study stage. A study is a workload whose program serves many cases; its brief says what to
 * ask of them. The other stages treat it as any other workload, by its headline case. */
#ifndef PGO_STUDY_STUDY_H
#define PGO_STUDY_STUDY_H

#include "plan/plan.h"

/* Reads the briefs, so that a mistake in one shows before anything is built. */
gboolean studies_expect(const Plan *plan, GError **error);

/* Races the cases of every study, and adds "studies" to the record. */
gboolean studies_run(const Plan *plan, json_t *record, GError **error);

#endif
