/* SPDX-License-Identifier: BSD-3-Clause */
/* OUT/recipe: all that the project's build system needs to build a tuning's winner again. */
#pragma once

#include "commands/run_context.h"

#define RECIPE_IN_OUT "recipe"

/* Writes the recipe, with the run's bundle. Then follows it as a packager would, and finds whether
 * that gives the build's programs, byte for byte. */
RecipeFacts *recipe_write(const Run *run, const Build *build, GError **error);
