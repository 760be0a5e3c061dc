/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/race.h"

#include <math.h>

static void lane_free(void *data)
{
    Lane *lane = data;
    g_ptr_array_unref(lane->launches);
    g_free(lane->note);
    g_free(lane);
}

Race *race_new(const Workload *workload)
{
    return g_memdup2(&(Race){workload, g_ptr_array_new_with_free_func(lane_free), 0}, sizeof(Race));
}

void race_free(void *data)
{
    Race *race = data;
    g_ptr_array_unref(race->lanes);
    g_free(race);
}

static Lane *find_lane(const Race *race, LaneKind kind, const Variant *variant, const Entry *peer)
{
    FOR_EACH(Lane *, lane, race->lanes)
        if (lane->kind == kind && lane->variant == variant && lane->peer == peer)
            return lane;
    return NULL;
}

Lane *race_enter(Race *race, LaneKind kind, Variant *variant, const Entry *peer)
{
    Lane *lane = find_lane(race, kind, variant, peer);
    if (lane)
        return lane;
    lane = g_new(Lane, 1);
    *lane = (Lane){.kind = kind,
                   .variant = variant,
                   .peer = peer,
                   .launches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(race->lanes, lane);
    return lane;
}

gboolean lane_is_running(const Lane *lane)
{
    return !lane->is_out && !lane->variant->dropped;
}

const Lane *race_lane(const Race *race, LaneKind kind, const Variant *variant)
{
    const Lane *lane = find_lane(race, kind, variant, NULL);
    return lane && lane_is_running(lane) ? lane : NULL;
}

static double median_log_ratio(const GArray *a, const GArray *b)
{
    g_autofree double *ratios = g_new(double, a->len);
    for (guint round = 0; round < a->len; round++)
        ratios[round] = log(g_array_index(a, double, round) / g_array_index(b, double, round));
    return statistics_median(ratios, a->len);
}

static double launch_log_ratio(const Race *race, const Lane *a, const Lane *b, guint launch)
{
    return median_log_ratio(a->launches->pdata[launch], b->launches->pdata[launch]) *
           (race->workload->lower_is_better ? -1 : 1);
}

/* The races share the layout of each launch, so it is still the launch that is independent. */
Estimate races_compare(const GPtrArray *races, const Variant *a, const Variant *b,
                       guint comparisons)
{
    guint launches = G_MAXUINT;
    FOR_EACH(const Race *, race, races)
        launches = MIN(launches, race->launches);
    g_autofree double *ratios = g_new0(double, launches);
    FOR_EACH(const Race *, race, races)
        for (guint launch = 0; launch < launches; launch++)
            ratios[launch] += launch_log_ratio(race, race_lane(race, LANE_VARIANT, a),
                                               race_lane(race, LANE_VARIANT, b), launch) /
                              races->len;
    return statistics_estimate(ratios, launches, comparisons);
}

Estimate race_compare(const Race *race, const Lane *a, const Lane *b, guint comparisons)
{
    g_autofree double *ratios = g_new(double, race->launches);
    for (guint launch = 0; launch < race->launches; launch++)
        ratios[launch] = launch_log_ratio(race, a, b, launch);
    return statistics_estimate(ratios, race->launches, comparisons);
}

double race_value(const Race *race, const Lane *lane)
{
    g_autofree double *medians = g_new(double, race->launches);
    for (guint launch = 0; launch < race->launches; launch++) {
        const GArray *figures = lane->launches->pdata[launch];
        medians[launch] = statistics_median((const double *)(void *)figures->data, figures->len);
    }
    return statistics_median(medians, race->launches);
}
