/* SPDX-License-Identifier: BSD-3-Clause */
/* The steps that a search may take. */
#pragma once

#include "commands/tune/search.h"

/* FALSE unless every step that the project names is one that some compiler has. */
gboolean steps_check(const Project *project, GError **error);

/* The Steps from one kind to another that the project wants, and that would change this build. LTO
 * comes first, since it is the likeliest to pay. */
GPtrArray *steps_for(const Workspace *workspace, const Build *parent, StepKind first,
                     StepKind last);

/* Why one of those cannot be taken, or NULL. */
const char *steps_find_obstacle(const Build *parent, const Step *step);
