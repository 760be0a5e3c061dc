/* SPDX-License-Identifier: BSD-3-Clause */
/* The track on which a study races. Its programs list their cases, and stay up for a whole launch.
 * Each point, such as a size, is a Race among the contestants of every build. */
#pragma once

#include "base/process.h"
#include "race/engine.h"
#include "race/estimates.h"
#include "study/study_file.h"

/* The reference contestant once more, in a process of its own. */
#define CONTROL_CONTESTANT "(control)"

/* A compiler, with or without its profile. One with it directly follows the one without. */
typedef struct {
    const char *name, *compiler;
    gboolean is_profiled;
} StudyBuild;

typedef enum {
    SERVES_ALL,
    SERVES_OWN_COPY, /* the other contestants are the same in every copy mode */
    SERVES_CONTROL
} Serves;

typedef struct {
    const StudyBuild *build;
    const char *copy; /* the name for the contestant "*", which follows the build's copy mode */
    Serves serves;
    Process *process; /* in this launch */
    const char *log;
} CaseServer;

/* The subject of a contestant. */
typedef struct {
    const char *contestant;
    const CaseServer *server;
    guint index, listings; /* the last launch that listed it, counted from 1 */
} Case;

typedef struct Study Study;
struct Study {
    Track track;
    const StudyFile *file;
    double slice, timeout; /* seconds */
    /* Gives every server a new process. */
    gboolean (*start_servers)(Study *study, guint launch, GError **error);
    GPtrArray *builds, *servers, *points;
    GHashTable *points_by_name;
    guint launches;
};

/* Fills in the track and the lists of a study that has the members between them. */
void study_init(Study *study);
CaseServer *study_add_server(Study *study, const char *compiler, gboolean is_profiled,
                             const char *copy, Serves serves);
gboolean study_race(Study *study, guint launches, GError **error);

/* The name under which a contestant of a build enters the races. */
const char *contestant_in(const StudyBuild *build, const char *contestant);
/* NULL if it did not run there. */
const Contestant *point_find(const Race *point, const StudyBuild *build, const char *contestant);
/* The X of "PANEL X". */
const char *point_x(const Race *point);
