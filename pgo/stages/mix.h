/* SPDX-License-Identifier: BSD-3-Clause */
/* The profile of all workloads together. */
#pragma once

#include "stages/workspace.h"

/* Gives each Training its multiplier. */
gboolean mix_profiles(const Workspace *workspace, const Variant *trainee,
                      const GPtrArray *trainings, GError **error);

/* The smallest whole numbers in about the proportions of the shares, up to a million to one. */
void mix_whole_weights(const double *shares, guint count, guint *weights);

/* For the stamp of a stage that makes a profile: its inputs and the profile itself, which a bundle
 * may have replaced since. */
Inputs *profile_inputs(Inputs *inputs, const char *profile);
