/* SPDX-License-Identifier: BSD-3-Clause */
/* No variant is timed or delivered unless it passes the project's check and each workload's. */
#pragma once

#include "stages/workspace.h"

/* Fails with ERROR_CHECK if it does not pass. A check that it passed before is not run again while
 * its programs and the check's inputs are the same. */
gboolean build_check(const Workspace *workspace, Build *build, double time_limit, GError **error);

/* Whether several builds may be checked at once. */
gboolean checks_may_overlap(const Project *project);
