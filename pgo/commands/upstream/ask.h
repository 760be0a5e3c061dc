/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs every question's script with every candidate. */
#ifndef PGO_COMMANDS_UPSTREAM_ASK_H
#define PGO_COMMANDS_UPSTREAM_ASK_H

#include "commands/upstream/question.h"

/* Fills in the questions' answers, working below a folder. A compiler's failure is an answer; only
 * pktpgo's own is an error. */
gboolean ask_all(const GPtrArray *questions, const GPtrArray *candidates, const char *work,
                 GError **error);

#endif
