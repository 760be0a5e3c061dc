/* SPDX-License-Identifier: BSD-3-Clause */
/* What a command that builds starts from, and how it ends. */
#pragma once

#include "config/arguments.h"
#include "stages/builds.h"
#include "stages/lineup.h"

typedef struct {
    const Arguments *arguments;
    Workspace workspace;
    const Lineup *lineup;
    Builds *builds;
    Bundle *bundle;           /* the one that it builds from, or the one that it has made */
    Report *report;           /* which the stages add to */
    GPtrArray *races;         /* all that were run */
    gboolean has_new_request; /* that OUT is to keep, for the later stages */
    gboolean forgets_winners; /* of the bundle that the new one replaces */
} Run;

typedef enum {
    START_AFRESH,
    START_AGAIN,      /* with the request that OUT keeps, if that is about the same project */
    START_FROM_BUNDLE /* the same, and with a bundle's choices and profiles */
} Start;

/* Makes the output folder only once all else is right, so that a typo leaves none behind. */
Run *run_open(const Arguments *arguments, Start start, GError **error);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* One that has only the command, the date and the machine. */
Report *run_begin_report(const Arguments *arguments, const Host *host);

/* Packs the profiles of some variants into a new bundle, unless the run has one. */
gboolean run_bundle_profiles(Run *run, const GPtrArray *variants, gboolean is_tuning,
                             GError **error);

/* Keeps the bundle and the request in OUT. That is for a run that has worked: a refused option must
 * not stick. */
gboolean run_remember(const Run *run, GError **error);
/* Whether OUT keeps a request; and whether that is newer than a file. */
gboolean run_is_remembered(const char *out);
gboolean run_is_remembered_after(const char *out, const char *path);

/* Where in OUT/report that of bin/ goes when a comparison takes its place. */
#define DELIVERED_REPORT "delivered"
/* The path of the report that is about OUT/bin. */
const char *run_last_report(const char *out);
