/* SPDX-License-Identifier: BSD-3-Clause */
/* Puts a question's C file and repro.sh together from the pieces in probes/. */
#pragma once

#include "commands/upstream/question.h"

/* Writes test.c and repro.sh, which uses that compiler unless CC is set. */
gboolean reproducer_write(const Question *question, const ProbedCompiler *probed,
                          const char *folder, GError **error);
