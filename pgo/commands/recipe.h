/* SPDX-License-Identifier: BSD-3-Clause */
/* A recipe: all that the project's build system needs, with pktpgo-cc, to build a variant again.
 * OUT/recipe is that of a tuning's winner; an export is one that brings its own pktpgo-cc. */
#pragma once

#include "commands/run_context.h"

#define RECIPE_IN_OUT "recipe"

/* The rules, the profile, the guide and the headers. */
gboolean recipe_write_parts(const Run *run, const Build *build, const char *folder, GError **error);

/* Builds from one as a packager would. difference gets NULL if that gives the build's programs byte
 * for byte, and otherwise says which differs. */
gboolean recipe_prove(const Run *run, const Build *build, Following following,
                      gboolean (*follow)(const BuildFolder *, Following, GError **),
                      const char **difference, GError **error);

/* Writes OUT/recipe, with the run's bundle, and proves it. */
RecipeFacts *recipe_write(const Run *run, const Build *build, GError **error);
