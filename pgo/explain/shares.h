/* SPDX-License-Identifier: BSD-3-Clause */
/* Where the time goes: perf's samples, by function and by copy site. */
#pragma once

#include "explain/perf_data.h"

/* Code from outside the build folder counts under the name of its file, and its program is "". */
TimeShares *shares_of(const GArray *samples, const char *build, const GPtrArray *hot_sites);
