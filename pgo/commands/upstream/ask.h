/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs every question's script with every compiler. */
#pragma once

#include "commands/upstream/question.h"

/* Fills in the questions' results, working below a folder. A compiler's failure is a result; only
 * pktpgo's own is an error. */
gboolean ask_all(const GPtrArray *questions, const GPtrArray *compilers, const char *work,
                 GError **error);
