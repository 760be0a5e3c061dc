/* SPDX-License-Identifier: BSD-3-Clause */
/* What would make a run fail is found on its first builds, before the many others. */
#pragma once

#include "commands/run_context.h"

/* Builds and checks the first baseline alone, tries the benchmarks on it, and trains the first
 * profile. turn_seconds gets its part of one launch, or 0. If the programs fail for want of others,
 * it starts again with every target. */
gboolean first_try(Run *run, double *turn_seconds, GError **error);

/* The same without the baseline, for a command that only trains. */
gboolean first_training(Run *run, GError **error);
