/* SPDX-License-Identifier: BSD-3-Clause */
/* The hot sources: those in which anything ran during a first training. Every other source is the
 * same in all the variants of a compiler, and is compiled once. */
#pragma once

#include "stages/workspace.h"

typedef struct {
    Strings *sources; /* as rules name them; NULL if all of them are hot */
    double share;     /* of the code */
} Hot;

/* Whether it is for pktpgo to find them. */
gboolean hot_is_sought(const Project *project);

/* The scout is an instrumented build that has been trained. With copy modes to compare, it also
 * runs the benchmarks that it was not trained on, whose copies must not be passed over. */
gboolean hot_find(const Workspace *workspace, const Build *scout, gboolean compares_copies,
                  Hot *hot, GError **error);

/* Those of a build's programs and libraries that a hot source went into. */
Strings *hot_programs(const Build *build, const GPtrArray *compiled);
