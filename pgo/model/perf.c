/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/perf.h"

const char *const PERF_EVENTS[] = {
    "cycles", "instructions", "branch-misses", "L1-icache-load-misses", "iTLB-load-misses", NULL};

SCHEMA(FUNCTION_SHARE_SCHEMA, FunctionShare, MEMBER(name), MEMBER(program, NULLABLE),
       MEMBER(share));
SCHEMA(TIME_SHARES_SCHEMA, TimeShares, MEMBER(samples), NESTED(functions, FUNCTION_SHARE_SCHEMA),
       NESTED(sites, NAMED_FIGURE_SCHEMA, BY_NAME), MEMBER(with_set_up));
SCHEMA(EVENT_COUNTS_SCHEMA, EventCounts, MEMBER(per), MEMBER(with_set_up),
       NESTED(events, NAMED_FIGURE_SCHEMA, BY_NAME | INLINE));
SCHEMA(PERF_SCHEMA, PerfFacts, MEMBER(workload), MEMBER(variant),
       NESTED(counters, EVENT_COUNTS_SCHEMA), NESTED(time, TIME_SHARES_SCHEMA),
       NESTED(simulated, EVENT_COUNTS_SCHEMA));
