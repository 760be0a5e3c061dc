/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/forecast.h"

/* A build's first files say little of the rest. */
#define LEAST_PART_TO_JUDGE_BY 0.1

Activity *forecast_kind(Forecast *forecast, const char *name)
{
    Activity *kind = forecast->kinds;
    while (kind->name && !g_str_equal(kind->name, name))
        kind++;
    g_assert(kind < forecast->kinds + FORECAST_KINDS - 1);
    kind->name = name;
    return kind;
}

/* Counts of files mean little in a build that finds most of them compiled. */
static double parts_begun(const Activity *kind)
{
    return kind->builds >= 1 ? kind->begun : 0;
}

static double plain_build_seconds(const Forecast *forecast, double so_far)
{
    double seconds = 0, builds = 0;
    for (const Activity *kind = forecast->kinds; kind->name; kind++)
        if (kind->builds > 0) {
            seconds += kind->seconds + (parts_begun(kind) > 0 ? so_far : 0);
            builds += kind->builds * (kind->timed + parts_begun(kind));
        }
    return builds >= LEAST_PART_TO_JUDGE_BY ? seconds / builds : -1;
}

double forecast_seconds_left(const Forecast *forecast, double so_far)
{
    const double plain = plain_build_seconds(forecast, so_far);
    double seconds = 0;
    for (const Activity *kind = forecast->kinds; kind->name; kind++) {
        if (kind->left > 0 && kind->builds > 0 && plain < 0)
            return -1;
        const double guess = kind->builds > 0 ? kind->builds * plain : kind->guess;
        const double each = (kind->seconds + guess) / (kind->timed + 1);
        const double done = parts_begun(kind) > 0       ? parts_begun(kind)
                            : kind == forecast->current ? MIN(so_far / MAX(each, 1e-3), 0.9)
                                                        : 0;
        seconds += MAX(kind->left - done, 0) * each;
    }
    return seconds;
}
