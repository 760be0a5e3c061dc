/* SPDX-License-Identifier: BSD-3-Clause */
/* A run without a benchmark makes only two builds. The third, which records the copy sites, waits
 * until a command asks for them. */
#pragma once

#include "config/arguments.h"

/* Explains the output folder's run in its report, if that is still to be done and can be. */
gboolean explain_last_run(const Arguments *arguments, GError **error);
