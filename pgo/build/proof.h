/* SPDX-License-Identifier: BSD-3-Clause */
/* Proof that a build took its profile. */
#ifndef PGO_BUILD_PROOF_H
#define PGO_BUILD_PROOF_H

#include "plan/plan.h"

/* {"matched": the share of the trained counts, "functions", "stale": [the hottest names],
 *  "stale_functions", "instrumented": [files that still hold instrumentation]} */
json_t *proof_gather(const Variant *variant, const char *build_output, GError **error);

/* FALSE if the profile went unused, or more of it is stale than the project allows. */
gboolean proof_judge(const Plan *plan, const Variant *variant, const json_t *proof, GError **error);

#endif
