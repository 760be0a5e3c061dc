/* SPDX-License-Identifier: BSD-3-Clause */
/* A run's builds, compilers, workloads and project, as facts for its report. */
#pragma once

#include "commands/run_context.h"

/* builds are those to report. The project's options and flags are taken from the one given. */
void run_describe(const Run *run, const GPtrArray *builds, const Build *typical);

WorkloadFacts *workload_describe(const Workload *workload);
