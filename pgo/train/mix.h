/* SPDX-License-Identifier: BSD-3-Clause */
/* The profile of all workloads together. */
#ifndef PGO_TRAIN_MIX_H
#define PGO_TRAIN_MIX_H

#include "plan/plan.h"

/* records has the training of each workload, and gets its "multiplier". */
gboolean mix_profiles(const Plan *plan, const Variant *variant, json_t *records, GError **error);

/* The smallest whole numbers in about the proportions of the shares, up to a million to one. */
void mix_whole_weights(const double *shares, guint count, guint *weights);

#endif
