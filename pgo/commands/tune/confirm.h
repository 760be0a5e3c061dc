/* SPDX-License-Identifier: BSD-3-Clause */
/* Judges the search's choice on runs that played no part in choosing it. */
#ifndef PGO_COMMANDS_TUNE_CONFIRM_H
#define PGO_COMMANDS_TUNE_CONFIRM_H

#include "commands/tune/search.h"

/* Sets winner to the contender (which may be NULL), to one that it was made from, or to NULL. Adds
 * the report's results, "delivered", and the figure of each step. */
gboolean confirm_winner(Search *search, Candidate *contender, Candidate **winner, GError **error);

#endif
