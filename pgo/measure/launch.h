/* SPDX-License-Identifier: BSD-3-Clause */
/* One launch of a race: fresh processes for every lane, which take turns in shuffled rounds. */
#ifndef PGO_MEASURE_LAUNCH_H
#define PGO_MEASURE_LAUNCH_H

#include "measure/race.h"

/* A lane that fails is out, with a warning. It is an error if a baseline's does. */
gboolean launch_race(const Plan *plan, Race *race, guint seed, GRand *random, GError **error);

#endif
