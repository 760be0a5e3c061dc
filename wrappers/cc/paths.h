/* SPDX-License-Identifier: BSD-3-Clause */
/* Both compilers tie a static function's profile to the path of its source as it was spelled on
 * the command line. Naming sources through a link in the build folder makes that spelling the
 * same in every variant and on every machine. */
#ifndef PKTPGO_CC_PATHS_H
#define PKTPGO_CC_PATHS_H

#include "call.h"
#include "rules.h"

#define SOURCE_LINK ".source"
#define SUPPORT_LINK ".pktpgo"

/* Makes the links, and rewrites the paths of a compile to go through them. */
void paths_stabilise(Call *call, const Rules *rules, const char *build);

/* A stabilised path as the user knows it: relative to the project. */
const char *paths_in_project(const char *path);

/* Makes a link in the build folder, unless it is there. */
void paths_link(const char *name, const char *target);

#endif
