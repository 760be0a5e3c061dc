/* SPDX-License-Identifier: BSD-3-Clause */
/* What the user sees on standard error while pktpgo works: progress, notes and warnings. */
#pragma once

#include "base/common.h"

G_GNUC_PRINTF(1, 2) void note(const char *format, ...);

/* Shown once however often it is raised, and kept for the report. */
G_GNUC_PRINTF(1, 2) void warn(const char *format, ...);
const Strings *warnings_so_far(void); /* or NULL */

/* Announces steps of a kind, such as "train". The guess serves until some have been timed. What
 * follows a colon in a kind's name is not shown. */
void progress_expect(const char *kind, guint steps, double guessed_seconds_each);
/* The same for builds, whose time is unknown until one is under way. */
void progress_expect_builds(const char *kind, guint steps, double plain_builds_each);
/* Replaces what is still expected of a kind. */
void progress_revise(const char *kind, guint steps_left, double seconds_each);
/* The work fills the time until then, on the clock of now(), however many steps that takes. */
void progress_deadline(double when);
/* The work that is still to come depends on what it finds. */
void progress_unknown(void);
void progress_begin(const char *kind, const char *subject);
/* How far a step that has begun is; 0 of 0 when it stops counting. */
void progress_count_files(const char *subject, guint done, guint total);
void progress_end(const char *kind);
/* The step was up to date. */
void progress_skip(const char *kind);

/* Accounts for a "build", "profile" or the like of an earlier run: why it had to be made again, or
 * NULL if it is reused. */
void progress_reuse(const char *thing, const char *change);
/* Called while waiting, to keep the display alive. */
void progress_tick(void);
/* Both clear the display. The first also says what was reused, and what was not. */
void progress_finish(void);
void progress_abandon(void);
