/* SPDX-License-Identifier: BSD-3-Clause */
/* One round of the search: new candidates against the leaders that they were made from. */
#ifndef PGO_COMMANDS_TUNE_ROUND_H
#define PGO_COMMANDS_TUNE_ROUND_H

#include "commands/tune/search.h"

/* Races the field and the leaders for about that long, and then replaces the leaders: the best
 * candidate of each compiler that is still in the running, the fastest first. A round that an
 * interrupted search finished is not run again. */
gboolean round_run(Search *search, const GPtrArray *field, GPtrArray *leaders, double seconds,
                   GError **error);

/* After this, the next search measures afresh. */
gboolean rounds_forget(const Search *search, GError **error);

#endif
