/* SPDX-License-Identifier: BSD-3-Clause */
/* The search for the fastest build. docs/tune.md has the method. */
#ifndef PGO_COMMANDS_TUNE_TUNE_H
#define PGO_COMMANDS_TUNE_TUNE_H

#include "plan/plan.h"

/* Adds "tune", the final race's rows and "delivered" to the record, and writes the winner's recipe.
 * The budget counts from start. */
gboolean tune_run(Plan *plan, json_t *record, gboolean retrain, double start, GError **error);

#endif
