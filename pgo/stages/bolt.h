/* SPDX-License-Identifier: BSD-3-Clause */
/* Trains BOLT by instrumenting linked programs, which needs no hardware counters. */
#pragma once

#include "stages/workspace.h"

/* Runs the training workloads on the build, and adds PROGRAM.fdata to the profile's folder for each
 * program that ran. inputs are those of the training. */
gboolean bolt_train(const Workspace *workspace, const Build *build, const char *profile,
                    double time_limit, Inputs *inputs, GError **error);
