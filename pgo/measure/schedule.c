/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/schedule.h"

#include "base/console.h"
#include "host/invocation.h"
#include "measure/launch.h"

enum {
    MOST_LAUNCHES = 40,
    NOTABLE_OVERRUN_SECONDS = 15,
    LEAST_LAUNCHES_TO_TRUST_CONTROLS = 10
};
/* The width of a control's interval at which more launches would tell nothing new. */
#define PRECISE_ENOUGH 1.01

GPtrArray *races_new(const Plan *plan)
{
    GPtrArray *races = g_ptr_array_new_with_free_func(race_free);
    FOR_EACH(const Workload *, workload, plan->project->workloads)
        if (workload_is_measured(workload))
            g_ptr_array_add(races, race_new(workload));
    return races;
}

static Strings *commands_of(const GPtrArray *races)
{
    Strings *commands = strings_new();
    FOR_EACH(const Race *, race, races) {
        strings_add(commands,
                    race->workload->serve ? race->workload->serve : race->workload->bench);
        FOR_EACH(const Entry *, parameter, race->workload->parameters->entries)
            strings_add(commands, parameter->value);
    }
    return commands;
}

/* A variant has one layout for all its races, and its control another. */
static gboolean assign_layouts(const Plan *plan, const GPtrArray *races, GPtrArray *layouts,
                               GError **error)
{
    g_autoptr(Strings) commands = commands_of(races);
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) controls = g_hash_table_new(NULL, NULL);
    FOR_EACH(const Race *, race, races)
        FOR_EACH(Lane *, lane, race->lanes) {
            if (!lane_is_running(lane))
                continue;
            GHashTable *known = lane->kind == LANE_CONTROL ? controls : own;
            Layout *layout = g_hash_table_lookup(known, lane->variant);
            if (!layout) {
                layout = layout_new(plan, lane->variant, known == own ? "a" : "b", commands, error);
                if (!layout)
                    return FALSE;
                g_hash_table_insert(known, lane->variant, layout);
                g_ptr_array_add(layouts, layout);
            }
            lane->layout = layout;
        }
    return TRUE;
}

/* Only the controls decide when to stop. Stopping on a result would favour lucky ones. */
static gboolean is_precise(const Race *race)
{
    gboolean has_control = FALSE;
    FOR_EACH(const Lane *, control, race->lanes) {
        const Lane *twin = race_lane(race, LANE_VARIANT, control->variant);
        if (control->kind != LANE_CONTROL || !twin)
            continue;
        const Estimate estimate = race_compare(race, control, twin, 1);
        if (estimate.high / estimate.low > PRECISE_ENOUGH)
            return FALSE;
        has_control = TRUE;
    }
    return has_control;
}

static guint most_launches(const Race *race)
{
    return race->workload->launches ? race->workload->launches : MOST_LAUNCHES;
}

static gboolean is_finished(const Race *race)
{
    return race->lanes->len == 0 || race->launches >= most_launches(race) ||
           (race->launches >= LEAST_LAUNCHES_TO_TRUST_CONTROLS && is_precise(race));
}

static guint launches_left(const GPtrArray *races, Schedule schedule, guint done, double elapsed)
{
    guint wanted = 0;
    FOR_EACH(const Race *, race, races)
        if (!is_finished(race))
            wanted = MAX(wanted, most_launches(race) - race->launches);
    const double affordable = done ? (schedule.seconds - elapsed) / (elapsed / done) : wanted;
    const double required = (double)schedule.least_launches - done;
    return (guint)CLAMP(MAX(affordable, required), 0, wanted);
}

static void mention_overrun(Schedule schedule, double launch_seconds)
{
    const double needed = schedule.least_launches * launch_seconds;
    if (schedule.is_promised && needed > 2 * schedule.seconds + NOTABLE_OVERRUN_SECONDS)
        note("an interval needs %u launches, which take about %.0f s; a shorter benchmark or fewer "
             "variants would be quicker",
             schedule.least_launches, needed);
}

gboolean races_run(const Plan *plan, const GPtrArray *races, Schedule schedule, GError **error)
{
    g_autoptr(GPtrArray) layouts = g_ptr_array_new_with_free_func(layout_free);
    g_autoptr(GRand) random = g_rand_new();
    if (!assign_layouts(plan, races, layouts, error))
        return FALSE;
    const double start = now();
    for (guint done = 0, left; (left = launches_left(races, schedule, done, now() - start));
         done++) {
        g_autofree char *subject = g_strdup_printf("launch %u", done + 1);
        if (done == 0) /* how many launches fit is not known yet */
            progress_revise(schedule.step, 1, schedule.seconds);
        else
            progress_revise(schedule.step, left, (now() - start) / done);
        progress_begin(schedule.step, subject);
        if (!layouts_shuffle(layouts, random, error))
            return FALSE;
        const guint seed = (guint)g_rand_int_range(random, FIRST_MEASURING_SEED, G_MAXINT32);
        FOR_EACH(Race *, race, races)
            if (!is_finished(race) && !launch_race(plan, race, seed, random, error))
                return FALSE;
        progress_end(schedule.step);
        if (done == 0)
            mention_overrun(schedule, now() - start);
    }
    progress_revise(schedule.step, 0, 0);
    return TRUE;
}
