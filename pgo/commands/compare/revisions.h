/* SPDX-License-Identifier: BSD-3-Clause */
/* Building and racing revisions, which 'compare' and 'migrate' share. */
#pragma once

#include "commands/run_context.h"
#include "race/contest.h"

/* The 5% chance of a false verdict all goes to the one race. */
#define RISK_OF_A_COMPARISON 0.05

/* Makes a tree the run's base, builds it, and tries the benchmark on it. It takes the Variants that
 * are still to be built, for the progress display. */
gboolean revisions_begin(Run *run, const Source *base, const GPtrArray *expected, GError **error);

/* The same variants, of another tree. */
GPtrArray *revisions_variants(const GPtrArray *variants, const Source *source);

/* Races those that were built, unless they all have the same code, and fills in the report. sources
 * are theirs, the base first. */
gboolean revisions_race(Run *run, const GPtrArray *sources, const GPtrArray *variants,
                        GError **error);

/* After the verdicts are settled, each with that risk. */
void comparing_add_least_seen(Report *report, double risk);
