/* SPDX-License-Identifier: BSD-3-Clause */
/* Writes the file that tells pktpgo-cc what to add to a variant's commands. */
#ifndef PGO_BUILD_RULES_H
#define PGO_BUILD_RULES_H

#include "plan/plan.h"

#define RULES_FILE "pktpgo.rules"

/* Lines of the form "KEY VALUE". They depend on the variant's Meson options, so it must have been
 * configured. */
Strings *rules_for(const Plan *plan, const Variant *variant);

/* The rules of a variant that has been built, without what ties them to this machine. */
Strings *rules_for_recipe(const Variant *variant);

/* The rules that hold before a variant is configured. */
Strings *rules_minimal(const Plan *plan);

/* Where a compiler's objects are kept for its other variants. */
char *rules_share_folder(const Plan *plan, const Compiler *compiler);

gboolean rules_write(const Variant *variant, const Strings *rules, GError **error);

/* The flags that the rules add to the sources in scope. */
Strings *rules_compile_flags(const Strings *rules);

#endif
