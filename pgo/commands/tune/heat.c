/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/heat.h"

GPtrArray *heat_new(const Search *search, const GPtrArray *candidates)
{
    GPtrArray *races = races_new(search->plan);
    const Candidate *first = search->candidates->pdata[0];
    FOR_EACH(Race *, race, races) {
        race_enter(race, LANE_VARIANT, first->variant, NULL);
        race_enter(race, LANE_CONTROL, first->variant, NULL);
        FOR_EACH(Candidate *, candidate, candidates)
            if (!candidate->variant->dropped) {
                race_enter(race, LANE_VARIANT, candidate->variant->baseline, NULL);
                race_enter(race, LANE_VARIANT, candidate->variant, NULL);
            }
    }
    return races;
}

gboolean heat_run(Search *search, const GPtrArray *races, Schedule schedule, GError **error)
{
    schedule.seconds = CLAMP(schedule.seconds, 0, search->plan->project->measure_for);
    if (search->lane_seconds > 0)
        search_expect(search, search->lane_seconds);
    return races_run(search->plan, races, schedule, error);
}

gboolean heat_holds(const GPtrArray *races, const Candidate *candidate)
{
    return race_lane(races->pdata[0], LANE_VARIANT, candidate->variant) != NULL;
}

void heat_retire(const GPtrArray *races, const Candidate *candidate)
{
    FOR_EACH(Race *, race, races)
        race_enter(race, LANE_VARIANT, candidate->variant, NULL)->is_out = TRUE;
}

Estimate heat_compare(const GPtrArray *races, const Candidate *a, const Candidate *b,
                      guint comparisons)
{
    return races_compare(races, a->variant, b->variant, comparisons);
}

/* With no correction for the number of workloads: here it is a missed loss that does harm. */
char *heat_find_loss(const Search *search, const GPtrArray *races, Candidate *candidate)
{
    const Candidate *baselines[] = {candidate_root(candidate), search->candidates->pdata[0]};
    FOR_EACH(const Race *, race, races)
        for (gsize i = 0; i < G_N_ELEMENTS(baselines); i++) {
            const Variant *baseline = baselines[i]->variant;
            const Estimate estimate =
                race_compare(race, race_lane(race, LANE_VARIANT, candidate->variant),
                             race_lane(race, LANE_VARIANT, baseline), 1);
            if (estimate.verdict == VERDICT_SLOWER)
                return g_strdup_printf("%.1f%% slower than %s on %s", 100 * (1 - estimate.ratio),
                                       baseline->id, race->workload->name);
        }
    return NULL;
}

json_t *heat_row(const GPtrArray *races, Candidate *candidate)
{
    json_t *row = candidate_to_json(candidate);
    const Candidate *before = candidate_predecessor(candidate);
    if (before && heat_holds(races, candidate) && heat_holds(races, before))
        estimate_into_json(heat_compare(races, candidate, before, 1), row);
    return row;
}
