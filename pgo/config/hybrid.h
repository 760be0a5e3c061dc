/* SPDX-License-Identifier: BSD-3-Clause */
/* A hybrid CPU is several machines in one, so each kind of core is measured by itself. */
#pragma once

#include "config/workload.h"

/* Pins each measured workload that names no CPUs to the fastest kind of core, and adds it again as
 * NAME.KIND, which is not trained on, for each other kind that has enough cores. */
GPtrArray *hybrid_split(const GPtrArray *workloads, const char *kind_folder, GError **error);
