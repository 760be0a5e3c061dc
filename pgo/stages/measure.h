/* SPDX-License-Identifier: BSD-3-Clause */
/* The track on which builds race: their benchmarks, on a new layout in each launch. */
#pragma once

#include "race/contest.h"
#include "stages/builds.h"

/* A contest among these builds, on every workload that is measured. */
Contest *measure_begin(const Workspace *workspace, Builds *builds, Report *report);

/* From now on a slice that takes longer has hung. */
void measure_limit(const Contest *contest, double seconds);

/* What the figures of races that have not run depend on: the programs, and the workloads. */
Inputs *measure_inputs(const Workspace *workspace, const Builds *builds, const GPtrArray *races);

/* Saves the races' samples in a stamp. They began at a time on file_clock(). */
gboolean measure_stamp(const char *stamp, Inputs *inputs, const GPtrArray *races, gint64 since,
                       GError **error);

/* Removes the layouts, after a contest that states no verdict. */
void measure_release(const Contest *contest);

/* Settles the verdicts, notes the machine's noise, and warns of what weakens the figures. */
void measure_end(const Contest *contest);

/* Takes one figure of each benchmark on a build. Tells what its part of one launch would take. */
gboolean measure_try(const Workspace *workspace, const Build *build, double *turn_seconds,
                     GError **error);

/* All of that around the contest of 'pktpgo run'. turn_seconds is 0 if it is not known. */
void measure_expect(const Project *project, guint variants, double turn_seconds);
Contest *measure_variants(const Workspace *workspace, Builds *builds, const GPtrArray *variants,
                          const char *general_profile, Report *report, GError **error);

/* The time and the launches that the project asks for. */
Schedule measure_schedule(const Project *project);
