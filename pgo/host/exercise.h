/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs a workload's training command on programs that carry pktpgo's runtime: forgets set-up and
 * warm-up, has the counts written, and stops everything. */
#pragma once

#include "host/invocation.h"

typedef struct {
    double seconds, cpu_seconds;
    double packets; /* 0 if the workload does not count them */
} Exercise;

/* Nothing else may run meanwhile. A failure shows the log. */
gboolean exercise_run(Invocation *invocation, Exercise *exercise, GError **error);
