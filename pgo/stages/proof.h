/* SPDX-License-Identifier: BSD-3-Clause */
/* Proof that a build took its profile. */
#ifndef PGO_STAGES_PROOF_H
#define PGO_STAGES_PROOF_H

#include "stages/workspace.h"

Proof *proof_gather(const Build *build, const char *profile, const char *build_output,
                    GError **error);

/* FALSE if the profile went unused, or more of it is stale than the project allows. */
gboolean proof_judge(const Build *build, GError **error);

#endif
