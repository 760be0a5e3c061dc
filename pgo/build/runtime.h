/* SPDX-License-Identifier: BSD-3-Clause */
/* The runtime of instrumented programs (wrappers/runtime). Each compiler compiles its own, since it
 * may be for another machine. */
#ifndef PGO_BUILD_RUNTIME_H
#define PGO_BUILD_RUNTIME_H

#include "plan/plan.h"

/* With the recorder of copy sites in place of the compiler's counters, at STAGE_RECORD. */
gboolean runtime_build(const Plan *plan, const Variant *variant, GError **error);

/* Adds the rules that link it into every program and library. */
void runtime_add_rules(const Plan *plan, const Variant *variant, Strings *rules);

#endif
