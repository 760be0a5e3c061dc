/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/measure.h"

#include "base/console.h"
#include "measure/rows.h"
#include "measure/schedule.h"
#include "measure/winners.h"

enum {
    LEAST_LAUNCHES = 8,
    LEAST_QUICK_LAUNCHES = 6
};
#define CONFIRMING_SHARE 0.2

static Schedule schedule_for(const Plan *plan, const char *step, double share)
{
    const Project *project = plan->project;
    return (Schedule){step, project->measure_for * share,
                      project->quick ? LEAST_QUICK_LAUNCHES : LEAST_LAUNCHES, TRUE};
}

void measure_expect(const Plan *plan)
{
    progress_expect("measure", 1, schedule_for(plan, NULL, 1 - CONFIRMING_SHARE).seconds);
    progress_expect("confirm", 1, schedule_for(plan, NULL, CONFIRMING_SHARE).seconds);
}

static void enter_all(const Plan *plan, const GPtrArray *races)
{
    g_autoptr(GPtrArray) candidates = plan_candidates(plan);
    FOR_EACH(Race *, race, races)
        FOR_EACH(Variant *, variant, candidates) {
            race_enter(race, LANE_VARIANT, variant, NULL);
            if (variant->baseline == variant)
                race_enter(race, LANE_CONTROL, variant, NULL);
        }
}

static void enter_with_baseline(Race *race, Variant *variant)
{
    race_enter(race, LANE_VARIANT, variant->baseline, NULL);
    race_enter(race, LANE_CONTROL, variant->baseline, NULL);
    race_enter(race, LANE_VARIANT, variant, NULL);
}

/* Returns the winner of each race, and last the winner of all. */
static GPtrArray *choose_winners(const Plan *plan, const GPtrArray *races, GError **error)
{
    g_autoptr(GPtrArray) winners = g_ptr_array_new();
    g_autoptr(Strings) general = strings_new();
    strings_add(general, plan->profiles->pdata[0]);
    FOR_EACH(Race *, race, races) {
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, race);
        g_ptr_array_add(winners, winner_choose(alone, plan->profiles));
    }
    g_ptr_array_add(winners, winner_choose(races, general));
    if (!g_ptr_array_find(winners, NULL, NULL))
        return g_steal_pointer(&winners);
    (void)fail(error, "no tuned build got through its benchmark; see the warnings above");
    return NULL;
}

static gboolean record_winners(const GPtrArray *races, const GPtrArray *winners, json_t *record,
                               GError **error)
{
    FOR_EACH(const Variant *, winner, winners)
        if (winner->dropped)
            return fail(error, "%s won, but failed when it was run again; see the warning above",
                        winner->id);
    const Variant *overall = winners->pdata[races->len];
    json_t *by_workload = json_object();
    FOR_EACH(const Race *, race, races) {
        const Variant *own = winners->pdata[race_index];
        rows_add_winner(race, overall, "all", record);
        rows_add_winner(race, own, "workload", record);
        rows_add_peers(race, overall, record);
        json_object_set_new(by_workload, race->workload->name, json_string(own->id));
    }
    json_object_set_new(record, "delivered",
                        json_pack("{ss so}", "variant", overall->id, "workloads", by_workload));
    return TRUE;
}

/* With one tuned build and no peer nothing was chosen, and the first races serve. */
static gboolean needs_confirming(const Plan *plan, const GPtrArray *races)
{
    g_autoptr(GPtrArray) tuned = plan_variants_at(plan, STAGE_USE);
    FOR_EACH(const Race *, race, races)
        if (race->workload->peers->entries->len > 0)
            return TRUE;
    return tuned->len > 1;
}

gboolean measure_all(const Plan *plan, json_t *record, GError **error)
{
    g_autoptr(GPtrArray) races = races_new(plan);
    enter_all(plan, races);
    if (!races_run(plan, races, schedule_for(plan, "measure", 1 - CONFIRMING_SHARE), error))
        return FALSE;
    FOR_EACH(const Race *, race, races)
        rows_add_race(plan, race, record);
    g_autoptr(GPtrArray) winners = choose_winners(plan, races, error);
    if (!winners || !needs_confirming(plan, races))
        return winners && record_winners(races, winners, record, error);

    g_autoptr(GPtrArray) finals = races_new(plan);
    Variant *overall = winners->pdata[races->len];
    FOR_EACH(Race *, race, finals) {
        enter_with_baseline(race, overall);
        enter_with_baseline(race, winners->pdata[race_index]);
        FOR_EACH(const Entry *, peer, race->workload->peers->entries)
            race_enter(race, LANE_PEER, overall, peer);
    }
    return races_run(plan, finals, schedule_for(plan, "confirm", CONFIRMING_SHARE), error) &&
           record_winners(finals, winners, record, error);
}
