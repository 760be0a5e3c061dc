/* SPDX-License-Identifier: BSD-3-Clause */
/* A finding as a folder that a person can check and file. Its report.md has what GCC's Bugzilla or
 * LLVM's issue tracker asks for. */
#pragma once

#include "commands/upstream/finding.h"

/* Writes the folder PARENT/NAME. */
gboolean draft_write(const Finding *finding, const char *cpu, const char *parent, GError **error);
