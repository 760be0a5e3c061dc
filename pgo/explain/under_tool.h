/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs a workload on one build under a tool, such as perf or valgrind. */
#pragma once

#include "host/invocation.h"

/* How much work the tool saw. */
typedef struct {
    double amount;
    const char *per; /* "packet", "second" or "run" */
    gboolean with_set_up;
} Work;

/* The tool is the start of a command, and writes its findings to a file. */

/* One run of the command that counts packets, or else of the benchmark or the training. */
gboolean watch_command(Invocation *invocation, const char *const *tool, Work *work, GError **error);

/* The same for perf. But of a workload that serves slices, it sees one warm slice and no more. */
gboolean watch_with_perf(Invocation *invocation, const char *const *perf, Work *work,
                         GError **error);

/* What watch_command runs, or NULL. */
const char *watched_command(const Workload *workload);
