/* SPDX-License-Identifier: BSD-3-Clause */
/* How long the rest of a run will take, from the steps that are expected and those that were timed.
 * It has no clock and no lock; console.c gives it both. */
#pragma once

#include "base/common.h"

enum {
    FORECAST_KINDS = 64
};

/* Steps of one kind. */
typedef struct {
    const char *name;
    guint left, timed;
    double guess;   /* seconds for each; or, if 0 */
    double builds;  /* the plain builds that each is worth */
    double seconds; /* that the timed ones took */
    double begun;   /* the parts that are done of those that are running, added up */
} Activity;

typedef struct {
    Activity kinds[FORECAST_KINDS];
    const Activity *current;
} Forecast;

/* Adds it if it is new. */
Activity *forecast_kind(Forecast *forecast, const char *name);

/* so_far is the time since the last step ended. Negative while the time of a build is unknown. */
double forecast_seconds_left(const Forecast *forecast, double so_far);
