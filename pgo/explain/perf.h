/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the builds to observe at work, within the time that the project allows. */
#ifndef PGO_EXPLAIN_PERF_H
#define PGO_EXPLAIN_PERF_H

#include "model/report.h"
#include "stages/builds.h"
#include "stages/lineup.h"

/* Adds perf and perf_notes to the report, which has its training and what was delivered. */
void perf_add(const Workspace *workspace, const Builds *builds, const Lineup *lineup,
              const GPtrArray *hot_sites, Report *report);

#endif
