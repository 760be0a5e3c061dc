/* SPDX-License-Identifier: BSD-3-Clause */
/* A finding's report.md, with what GCC's Bugzilla or LLVM's issue tracker asks for. */
#ifndef PGO_COMMANDS_UPSTREAM_DRAFT_H
#define PGO_COMMANDS_UPSTREAM_DRAFT_H

#include "commands/upstream/cost.h"

char *draft_report(const ProbeResult *result, const Cost *cost, const char *cpu);

#endif
