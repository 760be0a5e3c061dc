/* SPDX-License-Identifier: BSD-3-Clause */
/* Trains BOLT by instrumenting linked programs, which needs no hardware counters. */
#ifndef PGO_COMMANDS_TUNE_BOLT_H
#define PGO_COMMANDS_TUNE_BOLT_H

#include "plan/plan.h"

/* Instruments the variant's programs in place, runs the training workloads, and adds PROGRAM.fdata
 * to the profile's folder for each program that ran. */
gboolean bolt_train(const Plan *plan, const Variant *variant, const char *profile, GError **error);

#endif
