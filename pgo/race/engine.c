/* SPDX-License-Identifier: BSD-3-Clause */
#include "race/engine.h"

#include "base/console.h"
#include "race/estimates.h"

enum {
    LEAST_LAUNCHES_TO_TRUST_CONTROLS = 10
};

/* The width of a control's interval at which more launches would tell nothing new. */
#define PRECISE_ENOUGH 1.01

/* Only the controls decide when to stop. Stopping on a result would favour lucky ones. */
static gboolean is_precise(const Race *race)
{
    gboolean has_control = FALSE;
    FOR_EACH(const Contestant *, control, race->contestants) {
        if (!control->twin || !contestant_is_running(control))
            continue;
        const Estimate estimate = race_compare(race, control, control->twin);
        if (estimate.high > PRECISE_ENOUGH * estimate.low)
            return FALSE;
        has_control = TRUE;
    }
    return has_control;
}

static GPtrArray *unfinished(const GPtrArray *races, Schedule schedule)
{
    const guint least = MAX(schedule.least_launches, LEAST_LAUNCHES_TO_TRUST_CONTROLS);
    GPtrArray *open = g_ptr_array_new();
    FOR_EACH(Race *, race, races)
        if (race_launches(race) < race->most_launches &&
            (race_launches(race) < least || !is_precise(race)))
            g_ptr_array_add(open, race);
    return open;
}

static guint launches_left(const GPtrArray *open, Schedule schedule, guint done, double elapsed)
{
    guint wanted = 0;
    FOR_EACH(const Race *, race, open)
        wanted = MAX(wanted, race->most_launches - race_launches(race));
    const double affordable = done ? (schedule.seconds - elapsed) / MAX(elapsed / done, 1e-6) : 1;
    const double required = (double)schedule.least_launches - done;
    return (guint)CLAMP(MAX(affordable, required), 0, wanted);
}

/* The very first round is in order, so that a fault of the workload shows on a baseline. */
static gboolean run_round(Track *track, Race *race, gboolean counts, GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy(race->contestants, NULL, NULL);
    const gboolean in_order =
        !counts || (!race->warms_up && ((Contestant *)waiting->pdata[0])->figures->len == 0);
    while (waiting->len > 0) {
        const gint32 next = in_order ? 0 : g_rand_int_range(track->random, 0, (gint32)waiting->len);
        Contestant *contestant = g_ptr_array_remove_index(waiting, (guint)next);
        double figure = 0;
        if (contestant_is_running(contestant) &&
            !track->slice(track, race, contestant, &figure, error))
            return FALSE;
        if (counts && contestant_is_running(contestant))
            g_array_append_val(contestant->figures, figure);
    }
    progress_tick();
    return TRUE;
}

static gboolean run_rounds(Track *track, Race *race, guint rounds, GError **error)
{
    if (race->warms_up && !run_round(track, race, FALSE, error))
        return FALSE;
    const double enough = track->clock() + race->enough_seconds * race->contestants->len;
    for (guint round = 0; round < rounds; round++) {
        if (!run_round(track, race, TRUE, error))
            return FALSE;
        if (race->enough_seconds > 0 && track->clock() >= enough)
            break;
    }
    return TRUE;
}

static gboolean run_launch(Track *track, const GPtrArray *races, const Launch *launch, guint passes,
                           GError **error)
{
    if (!track->arrange(track, races, launch, error))
        return FALSE;
    for (guint pass = 0; pass < passes; pass++)
        FOR_EACH(Race *, race, races) {
            const gboolean done = (!track->start || track->start(track, race, launch, error)) &&
                                  run_rounds(track, race, race->rounds / passes, error);
            if (track->stop)
                track->stop(track);
            if (!done)
                return FALSE;
        }
    FOR_EACH(Race *, race, races) {
        guint rounds = 0;
        FOR_EACH(const Contestant *, contestant, race->contestants)
            rounds = MAX(rounds, contestant->figures->len);
        g_array_append_val(race->launch_ends, rounds);
    }
    return TRUE;
}

gboolean races_run(Track *track, const GPtrArray *races, Schedule schedule, GError **error)
{
    const double start = track->clock();
    for (guint done = 0;; done++) {
        g_autoptr(GPtrArray) open = unfinished(races, schedule);
        const double elapsed = track->clock() - start;
        const guint left = launches_left(open, schedule, done, elapsed);
        if (left == 0)
            return TRUE;
        const Launch launch = {
            .stage = ((const Race *)open->pdata[0])->stage,
            .number = done,
            .left = left,
            .seconds = done ? elapsed / done : schedule.seconds / left,
            .seed = (guint)g_rand_int_range(track->random, FIRST_MEASURING_SEED, G_MAXINT32)};
        if (!run_launch(track, open, &launch, MAX(schedule.passes, 1), error))
            return FALSE;
    }
}
