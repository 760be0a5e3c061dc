/* SPDX-License-Identifier: BSD-3-Clause */
/* Does one job for each item of a list, on every core. */
#pragma once

#include "base/cpus.h"

typedef gboolean (*Job)(void *item, const void *context, GError **error);

/* After the first failure no further job starts; that failure is the one reported. */
gboolean jobs_run(const GPtrArray *items, Job job, const void *context, GError **error);

/* The number of CPUs that this process may use. */
guint jobs_core_count(void);

/* The compilers that may run at a time: one for each core, as far as the free memory allows. */
guint jobs_slot_count(void);
