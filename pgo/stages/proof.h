/* SPDX-License-Identifier: BSD-3-Clause */
/* Proof that a build took its profile. */
#pragma once

#include "stages/workspace.h"

Proof *proof_gather(const Build *build, const char *profile, const GPtrArray *compiled,
                    GError **error);

/* FALSE if the profile went unused, or more of it is stale than the project allows. */
gboolean proof_judge(const Build *build, GError **error);
