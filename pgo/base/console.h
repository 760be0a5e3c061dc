/* SPDX-License-Identifier: BSD-3-Clause */
/* What the user sees on standard error while pktpgo works: progress, notes and warnings. */
#ifndef PGO_BASE_CONSOLE_H
#define PGO_BASE_CONSOLE_H

#include "base/common.h"

G_GNUC_PRINTF(1, 2) void note(const char *format, ...);

/* Shown once however often it is raised, and kept for the report. */
G_GNUC_PRINTF(1, 2) void warn(const char *format, ...);
json_t *warnings_to_json(void);

/* Announces steps of a kind, such as "build". The guess serves until some have been timed. */
void progress_expect(const char *kind, guint steps, double guessed_seconds_each);
/* Replaces what is still expected of a kind. */
void progress_revise(const char *kind, guint steps_left, double seconds_each);
/* The work fills the time until then, on the clock of now(), however many steps that takes. */
void progress_deadline(double when);
void progress_begin(const char *kind, const char *subject);
void progress_end(const char *kind);
/* The step was up to date. */
void progress_skip(const char *kind);
/* Called while waiting, to keep the display alive. */
void progress_tick(void);
/* Both clear the display. The first also says how many steps were up to date. */
void progress_finish(void);
void progress_abandon(void);

#endif
