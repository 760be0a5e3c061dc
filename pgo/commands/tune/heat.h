/* SPDX-License-Identifier: BSD-3-Clause */
/* Candidates raced against each other on every workload, and what that shows. */
#ifndef PGO_COMMANDS_TUNE_HEAT_H
#define PGO_COMMANDS_TUNE_HEAT_H

#include "commands/tune/search.h"
#include "measure/schedule.h"

/* Returns races that hold the candidates, their baselines, the first baseline and a control. */
GPtrArray *heat_new(const Search *search, const GPtrArray *candidates);

/* Runs for that many seconds, but no longer than the project measures for. */
gboolean heat_run(Search *search, const GPtrArray *races, Schedule schedule, GError **error);

gboolean heat_holds(const GPtrArray *races, const Candidate *candidate);

/* Takes a candidate out of the launches to come. */
void heat_retire(const GPtrArray *races, const Candidate *candidate);

/* Over all workloads; above 1 if a is the faster. */
Estimate heat_compare(const GPtrArray *races, const Candidate *a, const Candidate *b,
                      guint comparisons);

/* In words, a workload on which it is significantly slower than its own baseline or the first
 * compiler's; NULL if there is none. */
char *heat_find_loss(const Search *search, const GPtrArray *races, Candidate *candidate);

/* The candidate in JSON, with its ratio to the one before it. */
json_t *heat_row(const GPtrArray *races, Candidate *candidate);

#endif
