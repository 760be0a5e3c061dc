/* SPDX-License-Identifier: BSD-3-Clause */
/* Builds from a bundle's profiles instead of from training. */
#ifndef PGO_BUNDLE_ADOPT_H
#define PGO_BUNDLE_ADOPT_H

#include "plan/plan.h"

/* In place of plan_choose: the bundle's compilers, copy modes and profiles, or as many of them as
 * the user names. */
gboolean adopt_choices(Plan *plan, const json_t *bundle, GError **error);

/* Unpacks the profile of each configured variant, unless its options differ from the bundle's. */
gboolean adopt_profiles(const Plan *plan, const json_t *bundle, const GPtrArray *variants,
                        GError **error);

#endif
