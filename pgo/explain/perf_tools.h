/* SPDX-License-Identifier: BSD-3-Clause */
/* The ways to observe one variant on one workload. Each sets one member of its PerfFacts. */
#pragma once

#include "stages/workspace.h"

typedef struct {
    const Workspace *workspace;
    const Build *build;
    const Workload *workload;
    const GPtrArray *hot_sites;
    const char *events; /* those that this machine can count, for perf's -e */
} Observation;

/* The events that this machine can count: "" if none. Fails if perf is missing or forbidden. */
const char *perf_countable_events(GError **error);

/* The command that counts packets, or else the benchmark or the training. It may be NULL. */
const char *watched_command(const Workload *workload);

gboolean observe_time(const Observation *observation, PerfFacts *facts, GError **error);
gboolean observe_counters(const Observation *observation, PerfFacts *facts, GError **error);
/* By callgrind. Sets nothing if the workload has no command to watch. */
gboolean observe_simulated(const Observation *observation, PerfFacts *facts, GError **error);
