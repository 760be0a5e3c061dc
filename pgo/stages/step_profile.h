/* SPDX-License-Identifier: BSD-3-Clause */
/* The steps that add to a profile: context-sensitive counts, a function order, and BOLT's counts of
 * the linked program. */
#pragma once

#include "stages/workspace.h"

gboolean step_trains(const Step *step);

/* The variant that must be built before an owner's profile can be made. */
const Variant *step_profile_need(const Variant *owner);

/* Makes that profile from that build, unless it is up to date. */
gboolean step_profile_make(const Workspace *workspace, const Variant *owner, const Build *need,
                           double time_limit, GError **error);
