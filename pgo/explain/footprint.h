/* SPDX-License-Identifier: BSD-3-Clause */
/* How much room the hot functions take in the instruction cache. */
#pragma once

#include "model/site.h"
#include "stages/workspace.h"

typedef struct {
    const char *program;
    Strings *names;
} HotFunctions;

/* Notes a function in a list of HotFunctions. */
void hot_functions_add(GPtrArray *hot, const char *program, const char *name);

/* Their CodeSizes in each Build. One that has inlined a function everywhere has none for it. */
GPtrArray *footprints_measure(const GPtrArray *builds, const GPtrArray *hot);
