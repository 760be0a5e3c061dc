/* SPDX-License-Identifier: BSD-3-Clause */
/* The one race engine: contestants in, samples out. docs/measuring.md has the method. */
#pragma once

#include "race/samples.h"

/* Training and checks have seeds of their own, so nothing is measured on packets that they saw. */
enum {
    FIRST_MEASURING_SEED = 100
};

typedef struct {
    const char *stage;
    guint number, left; /* launches before this one; and from it on, as far as is known */
    double seconds;     /* that it is expected to take */
    guint seed;
} Launch;

/* How contestants are run. A user of the engine puts one first in a structure of its own. To go on
 * without a contestant, a function sets its failure and succeeds. */
typedef struct Track Track;
struct Track {
    /* Gives the contestants new layouts. */
    gboolean (*arrange)(Track *track, const GPtrArray *races, const Launch *launch, GError **error);
    /* Around the rounds of each race; both may be NULL. */
    gboolean (*start)(Track *track, Race *race, const Launch *launch, GError **error);
    void (*stop)(Track *track);
    /* One turn, which gives a figure above 0. */
    gboolean (*slice)(Track *track, Race *race, Contestant *contestant, double *figure,
                      GError **error);
    double (*clock)(void);
    GRand *random;
};

typedef struct {
    double seconds; /* passed only to reach least_launches */
    guint least_launches;
    guint passes; /* through the races in a launch, each with a share of the rounds; 0 is 1 */
} Schedule;

/* Adds launches until the controls are precise or time is up. Nothing else may run meanwhile. */
gboolean races_run(Track *track, const GPtrArray *races, Schedule schedule, GError **error);
