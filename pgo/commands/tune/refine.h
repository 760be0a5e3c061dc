/* SPDX-License-Identifier: BSD-3-Clause */
/* The steps that add to a build's profile: context-sensitive counts, a function order, and BOLT's
 * counts of the linked program. */
#ifndef PGO_COMMANDS_TUNE_REFINE_H
#define PGO_COMMANDS_TUNE_REFINE_H

#include "plan/plan.h"

/* Adds the variant that is its parent with one more step. It is not built. */
Variant *refine_derive(Plan *plan, const Variant *parent, const Step *step);

/* Makes the profile that a derived variant needs, unless that is up to date. */
gboolean refine_profile(Plan *plan, const Variant *parent, const Variant *child, gboolean afresh,
                        GError **error);

gboolean step_trains(const Step *step);

#endif
