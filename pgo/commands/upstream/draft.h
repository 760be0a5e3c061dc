/* SPDX-License-Identifier: BSD-3-Clause */
/* A finding's report.md, with what GCC's Bugzilla or LLVM's issue tracker asks for. */
#pragma once

#include "commands/upstream/cost.h"

char *draft_report(const ProbeResult *result, const Cost *cost, const char *cpu);
