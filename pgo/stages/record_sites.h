/* SPDX-License-Identifier: BSD-3-Clause */
/* Records the copy sites of a project, with a build of its own that is never measured. */
#pragma once

#include "stages/workspace.h"

/* Runs each training workload on the recording build, unless that is up to date. Returns the Sites,
 * the costliest first. */
GPtrArray *sites_record(const Workspace *workspace, const Build *build, GError **error);
