/* SPDX-License-Identifier: BSD-3-Clause */
/* The measure stage. */
#ifndef PGO_MEASURE_MEASURE_H
#define PGO_MEASURE_MEASURE_H

#include "plan/plan.h"

void measure_expect(const Plan *plan);

/* Races every candidate on every workload, chooses the winners, and races those again so that their
 * figures are free of the luck that chose them. Adds rows to the record, and "delivered":
 * {"variant": ID, "workloads": {NAME: ID}}. */
gboolean measure_all(const Plan *plan, json_t *record, GError **error);

#endif
