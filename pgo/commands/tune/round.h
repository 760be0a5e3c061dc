/* SPDX-License-Identifier: BSD-3-Clause */
/* One round of the search: a field of new variants against the leaders that they were made from. */
#pragma once

#include "commands/tune/search.h"

/* Races them for about that long, and then replaces the leaders: the best variant of each compiler
 * that is still in the running, the best first. Returns the races. A round that an interrupted
 * search finished is judged from its samples, and not run again. */
const GPtrArray *round_run(Search *search, guint number, const GPtrArray *field, GPtrArray *leaders,
                           double seconds, GError **error);

/* After this, the next search measures afresh. */
gboolean rounds_forget(const Search *search, GError **error);
