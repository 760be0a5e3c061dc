/* SPDX-License-Identifier: BSD-3-Clause */
/* The train and merge stages: from instrumented builds to OUT/profiles/COMPILER.COPY/PROFILE. */
#ifndef PGO_TRAIN_TRAIN_H
#define PGO_TRAIN_TRAIN_H

#include "plan/plan.h"

void train_expect(const Plan *plan, guint instrumented_variants);

/* Trains an instrumented variant on each workload that is not up to date (or on all, if afresh),
 * and mixes the profiles. Appends a record of each training to a JSON array. */
gboolean train_variant(const Plan *plan, const Variant *variant, gboolean afresh, json_t *records,
                       GError **error);

/* The fingerprint of a workload, and of the files that its training command names. */
char *train_workload_key(const Workload *workload);

#endif
