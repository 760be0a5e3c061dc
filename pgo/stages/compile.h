/* SPDX-License-Identifier: BSD-3-Clause */
/* The two stages that make one variant's programs. Each reuses what still holds. */
#pragma once

#include "model/guide.h"
#include "stages/workspace.h"

gboolean build_configure(const Workspace *workspace, Build *build, GError **error);

/* Its profile and runtime must be there. guide is for a guided variant. */
gboolean build_compile(const Workspace *workspace, Build *build, const Guide *guide, guint jobs,
                       double time_limit, GError **error);
