/* SPDX-License-Identifier: BSD-3-Clause */
/* The ways to observe one variant on one workload. Each gives members of a row of "perf". */
#ifndef PGO_EXPLAIN_PERF_TOOLS_H
#define PGO_EXPLAIN_PERF_TOOLS_H

#include "plan/plan.h"

typedef struct {
    const Plan *plan;
    const Variant *variant;
    const Workload *workload;
    const json_t *hot_sites;
    const char *events; /* those that this machine can count, for perf's -e */
} Observation;

/* The events that this machine can count: "" if none. Fails if perf is missing or forbidden. */
char *instruments_probe(GError **error);

/* {"time": what shares.h lists, and "with_set_up"} */
json_t *instrument_sample(const Observation *observation, GError **error);
/* {"counters": {"per", "with_set_up", EVENT: count...}} */
json_t *instrument_count(const Observation *observation, GError **error);
/* {"simulated": {"per", "with_set_up", "instructions"}}, by callgrind */
json_t *instrument_simulate(const Observation *observation, GError **error);

#endif
