/* SPDX-License-Identifier: BSD-3-Clause */
/* A study's timings, and ratios from them. A point is one set of conditions, such as a size. Its
 * entrants, one for each contestant in each build, ran there in the same rounds. */
#ifndef PGO_STUDY_SAMPLES_H
#define PGO_STUDY_SAMPLES_H

#include "measure/statistics.h"

/* The reference contestant once more, in a process of its own. */
#define CONTROL_CONTESTANT "(control)"

typedef struct {
    char *contestant;
    guint build;
    GArray *logs;        /* the logarithm of each round's figure, launch after launch */
    guint runner, index; /* for the race: whom to ask, and for which case */
    guint listings;      /* the last launch that listed it, counted from 1 */
} Entrant;

typedef struct {
    char *name; /* "PANEL X" */
    const char *x;
    GPtrArray *entrants;
} StudyPoint;

/* A compiler, with or without its profile. A build with one directly follows the one without. */
typedef struct {
    char *compiler;
    gboolean profiled;
} Build;

typedef struct {
    GArray *builds;
    GPtrArray *points;
    GHashTable *points_by_name;
    guint launches;
} Samples;

Samples *samples_new(void);
void samples_free(Samples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samples, samples_free)

/* These add what is not there yet. */
guint samples_build(Samples *samples, const char *compiler, gboolean profiled);
Entrant *samples_entrant(Samples *samples, const char *point, guint build, const char *contestant);

char *samples_build_name(const Samples *samples, guint build);

/* NULL if it did not run there. */
const Entrant *point_find(const StudyPoint *point, guint build, const char *contestant);
/* The fastest of them; NULL if one of them did not run there. */
const Entrant *point_best(const StudyPoint *point, guint build, const Strings *contestants);

double entrant_figure(const Entrant *entrant);

/* Two entrants at one point. A Duels is an array of them. */
typedef struct {
    const StudyPoint *point;
    const Entrant *entrant, *rival;
} Duel;

typedef GArray Duels;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duels, g_array_unref)

Duels *duels_new(void);
/* Does nothing if either side is NULL. */
void duels_add(Duels *duels, const StudyPoint *point, const Entrant *entrant, const Entrant *rival);

/* The geometric mean over `count` duels. The launch is the unit of its interval, and its verdict
 * holds for that many comparisons together. */
Estimate duels_estimate(const Samples *samples, const Duel *duels, guint count, guint comparisons);

#endif
