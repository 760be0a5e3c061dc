/* SPDX-License-Identifier: BSD-3-Clause */
/* BOLT's counts of the linked programs and libraries. It needs no hardware counters. */
#pragma once

#include "stages/workspace.h"

/* Adds FILE.fdata to a profile for each one that ran, and what the training used to the inputs. */
gboolean bolt_train(const Workspace *workspace, const Build *build, const char *profile,
                    double time_limit, Inputs *inputs, GError **error);
