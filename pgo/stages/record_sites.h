/* SPDX-License-Identifier: BSD-3-Clause */
/* Records the copy sites of a project, with a build of its own that is never measured. */
#pragma once

#include "stages/workspace.h"

/* Has a folder for each workload, with the files of its Orders. */
#define RECORDED_IN_OUT "work/recorded"

/* Runs each training workload on the recording build, unless that is up to date. Returns the Sites,
 * the costliest first. */
GPtrArray *sites_record(const Workspace *workspace, const Build *build, GError **error);
