/* SPDX-License-Identifier: BSD-3-Clause */
/* report.json while it is being made. Each stage adds its own members. */
#ifndef PGO_PIPELINE_RECORD_H
#define PGO_PIPELINE_RECORD_H

#include "plan/plan.h"

/* command is the user's, without the program's name. */
json_t *record_new(const Strings *command);

/* Adds the project, compilers, workloads, variants and warnings. */
void record_finish(const Plan *plan, json_t *record);

#endif
