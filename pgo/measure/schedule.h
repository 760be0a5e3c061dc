/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs races launch after launch, with new layouts each time, until they are precise enough or the
 * time is up. Nothing else may run meanwhile. */
#ifndef PGO_MEASURE_SCHEDULE_H
#define PGO_MEASURE_SCHEDULE_H

#include "measure/race.h"

typedef struct {
    const char *step; /* for the progress display */
    double seconds;   /* passed only to reach least_launches */
    guint least_launches;
    gboolean is_promised; /* the user chose the seconds, and is told if they will not do */
} Schedule;

/* A list that owns a Race, still without lanes, for each workload that is measured. */
GPtrArray *races_new(const Plan *plan);

gboolean races_run(const Plan *plan, const GPtrArray *races, Schedule schedule, GError **error);

#endif
