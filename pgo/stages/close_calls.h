/* SPDX-License-Identifier: BSD-3-Clause */
/* A copy that wins alone can lose in place. So where a replay was close, the whole program is built
 * with each guide, and its benchmarks decide. */
#pragma once

#include "stages/builds.h"

/* For the guided ones among some variants that have this profile. No guided variant may be built
 * yet. It does nothing without a benchmark, or in a quick run. */
gboolean close_calls_settle(const Workspace *workspace, Builds *builds, const GPtrArray *variants,
                            const char *profile, GError **error);
