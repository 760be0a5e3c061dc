/* SPDX-License-Identifier: BSD-3-Clause */
/* Steps beyond plain PGO, which 'pktpgo tune' tries. Each family lists its own. */
#ifndef PGO_TOOLCHAIN_STEP_H
#define PGO_TOOLCHAIN_STEP_H

#include "toolchain/compiler.h"

/* In the order in which they are taken, since a later one's profile depends on the earlier ones.
 * A build has at most one of each kind. */
typedef enum {
    STEP_STRING_OPERATIONS,
    STEP_LINK_TIME,
    STEP_CONTEXT,
    STEP_ORDER,
    STEP_BOLT,
    STEP_KINDS
} StepKind;

/* In a profile, the functions for STEP_ORDER. For STEP_BOLT, PROGRAM has PROGRAM.fdata. */
#define ORDER_FILE "pktpgo.order"
#define BOLT_PROFILE_SUFFIX ".fdata"

typedef struct {
    const char *name, *title;
    StepKind kind;
    const char *const *compile, *const *link; /* flags; either may be NULL */
    const char *package; /* what it needs besides the compiler; a final "-" takes its version */
} Step;

/* NULL if the family has no step of that name. */
const Step *step_find(const Family *family, const char *name);

/* Why this compiler cannot take the step, with the remedy; NULL if it can. Tries it in a folder. */
char *step_obstacle(const Step *step, const Compiler *compiler, const char *folder);

/* llvm-bolt or merge-fdata, from the newest BOLT that has its runtime; NULL if there is none. */
char *step_bolt_tool(const char *tool);

#endif
