/* SPDX-License-Identifier: BSD-3-Clause */
/* The end of a run: OUT/bin, OUT/report and the summary. */
#pragma once

#include "commands/run_context.h"

/* Notes in the run's bundle what measuring has delivered. */
void run_note_winners(const Run *run);

/* Completes the report, and replaces both folders. Neither is touched until both are written. */
gboolean run_publish(const Run *run, GError **error);

/* Replaces OUT/report alone, with a report that has been added to. */
gboolean run_publish_again(const Run *run, Report *report, GError **error);

/* The same with a new report, which delivers nothing. Only its summary goes to standard output. */
gboolean publish_comparison(const Out *out, Report *report, const GPtrArray *races, GError **error);
