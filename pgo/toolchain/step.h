/* SPDX-License-Identifier: BSD-3-Clause */
/* Steps beyond plain PGO, which 'pktpgo tune' tries. Each family lists its own. */
#pragma once

#include "toolchain/compiler.h"

/* In a profile, the functions for STEP_ORDER. For STEP_BOLT, PROGRAM has PROGRAM.fdata. */
#define ORDER_FILE "pktpgo.order"
#define BOLT_PROFILE_SUFFIX ".fdata"

/* NULL if the family has no step of that name. */
const Step *step_find(const Family *family, const char *name);

/* Why this compiler cannot take the step, with the remedy; NULL if it can. */
char *step_obstacle(const Step *step, const Compiler *compiler);

/* llvm-bolt or merge-fdata, from the newest BOLT that has its runtime; NULL if there is none. */
char *step_bolt_tool(const char *tool);
