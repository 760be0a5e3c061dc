/* SPDX-License-Identifier: BSD-3-Clause */
/* What the files that a build compiled tell about it. */
#pragma once

#include "stages/workspace.h"

/* Counts the sources that were redirected and fortified, and adds every file to what was read.
 * Returns "force" rules for the sources that found their own rte_memcpy.h before ours. */
Strings *headers_examine(const Builder *builder, Build *build, const GPtrArray *compiled,
                         Inputs *read);

/* For an object that has files: its source as rules name it, and whether 'only' takes that in. */
const char *headers_source_of(const Compiled *object);
gboolean headers_in_scope(const Project *project, const Compiled *object);
