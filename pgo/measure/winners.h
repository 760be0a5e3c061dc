/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses what to deliver from finished races. */
#ifndef PGO_MEASURE_WINNERS_H
#define PGO_MEASURE_WINNERS_H

#include "measure/race.h"

/* The fastest over all the races, by the geometric mean, of the variants whose profile is one of
 * those given. A variant without a profile wins only if that one is shown to be slower than it. */
Variant *winner_choose(const GPtrArray *races, const Strings *profiles);

#endif
