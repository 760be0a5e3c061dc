/* SPDX-License-Identifier: BSD-3-Clause */
/* What each variant's compiler made of each hot site, and the room that hot functions take. */
#pragma once

#include "base/common.h"

/* Gives each hot Site an Emitted for each Build; one that cannot be read is left out with a
 * warning. source is the project's folder. Returns the hot functions: those with their code. */
GPtrArray *emitted_add(const GPtrArray *hot_sites, const GPtrArray *builds, const char *source);
void hot_functions_add(GPtrArray *hot, const char *program, const char *name);
/* Their CodeSizes in each Build. One that has inlined a function everywhere has none for it. */
GPtrArray *hot_functions_measure(const GPtrArray *builds, const GPtrArray *hot);
