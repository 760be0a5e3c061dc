/* SPDX-License-Identifier: BSD-3-Clause */
/* The check stage: no variant is timed or delivered unless it passes the project's check command
 * and each workload's. */
#ifndef PGO_CHECK_CHECK_H
#define PGO_CHECK_CHECK_H

#include "plan/plan.h"

/* Drops the variants that fail. It is an error if a baseline does. */
gboolean check_variants(const Plan *plan, const GPtrArray *variants, GError **error);

#endif
