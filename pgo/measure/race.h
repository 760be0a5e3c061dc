/* SPDX-License-Identifier: BSD-3-Clause */
/* Builds raced against each other on one workload, and the figures that they gave. */
#ifndef PGO_MEASURE_RACE_H
#define PGO_MEASURE_RACE_H

#include "measure/layout.h"
#include "measure/statistics.h"

typedef enum {
    LANE_VARIANT,
    LANE_CONTROL, /* the same variant again, with layouts of its own */
    LANE_PEER,    /* another implementation, started from the variant's folder */
} LaneKind;

typedef struct {
    LaneKind kind;
    Variant *variant;
    const Entry *peer; /* its name and command */
    const Layout *layout;
    GPtrArray *launches; /* a GArray of figures for each, in the order of the rounds */
    char *note;
    gboolean is_out; /* it has failed, or has lost already */
} Lane;

typedef struct {
    const Workload *workload;
    GPtrArray *lanes;
    guint launches;
} Race;

Race *race_new(const Workload *workload);
void race_free(void *race);

/* Adds a lane, unless it is there. peer is for LANE_PEER. */
Lane *race_enter(Race *race, LaneKind kind, Variant *variant, const Entry *peer);
/* NULL if there is no such lane, or it is out. */
const Lane *race_lane(const Race *race, LaneKind kind, const Variant *variant);
gboolean lane_is_running(const Lane *lane);

/* Above 1 if a is the better one. */
Estimate race_compare(const Race *race, const Lane *a, const Lane *b, guint comparisons);
/* The same for two variants, by the geometric mean over a list of races. */
Estimate races_compare(const GPtrArray *races, const Variant *a, const Variant *b,
                       guint comparisons);
/* The lane's typical figure. */
double race_value(const Race *race, const Lane *lane);

#endif
