/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs Ninja in a variant's folder. */
#ifndef PGO_BUILD_NINJA_H
#define PGO_BUILD_NINJA_H

#include "plan/plan.h"

/* Builds the project's targets, and returns everything that the build printed. */
char *ninja_build(const Plan *plan, const Variant *variant, guint jobs, GError **error);

gboolean ninja_clean(const Variant *variant, GError **error);

#endif
