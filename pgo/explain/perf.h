/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the builds to observe at work, within the time that the project allows. */
#pragma once

#include "model/report.h"
#include "stages/builds.h"
#include "stages/lineup.h"

/* Adds perf and perf_notes to the report, which has its training and what was delivered. */
void perf_add(const Workspace *workspace, const Builds *builds, const Lineup *lineup,
              const GPtrArray *hot_sites, Report *report);
