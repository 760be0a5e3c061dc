/* SPDX-License-Identifier: BSD-3-Clause */
/* The two stages that make one variant's programs. Each reuses what still holds. */
#pragma once

#include "model/guide.h"
#include "stages/workspace.h"

#define BUILT_STAMP "pktpgo-built.json"

gboolean build_configure(const Workspace *workspace, Build *build, GError **error);

/* Its profile, guide and runtime must be there. */
gboolean build_compile(const Workspace *workspace, Build *build, double time_limit, GError **error);
