/* SPDX-License-Identifier: BSD-3-Clause */
/* The study stage. A study is a workload whose program serves many cases; its file says what to ask
 * of them. The other stages treat it as any other workload, by its headline case. */
#pragma once

#include "stages/builds.h"
#include "stages/lineup.h"

/* Reads the study files, so that a mistake in one shows before anything is built. */
gboolean studies_expect(const Project *project, GError **error);

/* Races the cases of every study, and adds the studies to the report and their races to a list. */
gboolean studies_run(const Workspace *workspace, const Builds *builds, const Lineup *lineup,
                     Report *report, GPtrArray *races, GError **error);
