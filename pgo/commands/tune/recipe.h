/* SPDX-License-Identifier: BSD-3-Clause */
/* OUT/recipe: a Meson native file, with all that it needs to build a variant again. */
#ifndef PGO_COMMANDS_TUNE_RECIPE_H
#define PGO_COMMANDS_TUNE_RECIPE_H

#include "plan/plan.h"

#define RECIPE_IN_OUT "recipe"

/* Writes the recipe, builds it with plain Meson, and returns {"file", "reproduces"}: whether that
 * gave the variant's programs, byte for byte. record gives the bundle its provenance. */
json_t *recipe_write(const Plan *plan, const Variant *variant, const json_t *record,
                     GError **error);

/* Removes an earlier search's recipe. */
gboolean recipe_remove(const Plan *plan, GError **error);

#endif
