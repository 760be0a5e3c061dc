/* SPDX-License-Identifier: BSD-3-Clause */
/* Why revisions differ: the hot functions whose size, inlining or copy code changed. */
#pragma once

#include "stages/builds.h"

/* Sets each variant against the same build of its parent. What cannot be found out becomes a
 * warning. Nothing else may run meanwhile. */
void differences_add(const Workspace *workspace, const Builds *builds, const GPtrArray *variants,
                     Comparing *comparing);
