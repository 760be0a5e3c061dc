/* SPDX-License-Identifier: BSD-3-Clause */
/* Fills OUT/bin. */
#ifndef PGO_DELIVER_DELIVER_H
#define PGO_DELIVER_DELIVER_H

#include "plan/plan.h"

/* delivered is {"variant": ID, "workloads": {NAME: ID}}, and gets "programs": the names in OUT/bin.
 * What an earlier run delivered is removed; anything else is left alone. */
gboolean deliver(const Plan *plan, json_t *delivered, GError **error);

#endif
