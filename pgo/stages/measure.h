/* SPDX-License-Identifier: BSD-3-Clause */
/* The track on which builds race: their benchmarks, on a new layout in each launch. */
#pragma once

#include "race/contest.h"
#include "stages/builds.h"

/* A contest among these builds, on every workload that is measured. */
Contest *measure_begin(const Workspace *workspace, const Builds *builds, Report *report);

/* From now on a slice that takes longer has hung. */
void measure_limit(const Contest *contest, double seconds);

/* Settles the verdicts, notes the machine's noise, and warns of what weakens the figures. */
void measure_end(const Contest *contest);

/* All of that around the contest of 'pktpgo run'. */
void measure_expect(const Project *project);
Contest *measure_variants(const Workspace *workspace, const Builds *builds,
                          const GPtrArray *variants, const char *general_profile, Report *report,
                          GError **error);
