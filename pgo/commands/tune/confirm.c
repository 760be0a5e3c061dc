/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/confirm.h"

#include "base/console.h"
#include "commands/tune/heat.h"
#include "host/noise.h"
#include "measure/rows.h"

/* A winner is shown faster at 99%; or at 99.975%, if the search itself saw no gain. */
enum {
    COMPARISONS_IF_GAINED = 5,
    COMPARISONS_OTHERWISE = 200,
    LEAST_LAUNCHES = 6
};
/* The rest is for a second contender. */
#define FIRST_ATTEMPT_SHARE 0.62

/* Why it cannot be delivered, or NULL. */
static char *find_flaw(const Search *search, const GPtrArray *races, Candidate *contender)
{
    if (!heat_holds(races, contender))
        return g_strdup("it failed when it was run again");
    char *loss = heat_find_loss(search, races, contender);
    if (loss)
        return loss;
    const Estimate gain =
        heat_compare(races, contender, candidate_root(contender),
                     contender->gained ? COMPARISONS_IF_GAINED : COMPARISONS_OTHERWISE);
    if (gain.verdict != VERDICT_FASTER)
        return g_strdup_printf("not clearly faster than its baseline (%.3f, %.3f-%.3f)", gain.ratio,
                               gain.low, gain.high);
    return NULL;
}

/* The last of its lineage that has no flaw and is a gain on those before it; NULL if none is. */
static Candidate *choose_best(const Search *search, const GPtrArray *races, Candidate *contender)
{
    Candidate *best = NULL;
    g_autoptr(GPtrArray) lineage = candidate_lineage(contender);
    FOR_EACH(Candidate *, candidate, lineage) {
        g_autofree char *flaw = candidate->parent ? find_flaw(search, races, candidate) : NULL;
        if (candidate->parent && !flaw &&
            (!best || heat_compare(races, candidate, best, 1).low > 1))
            best = candidate;
    }
    return best;
}

static GPtrArray *race_lineage(Search *search, Candidate *contender, double seconds, GError **error)
{
    g_autoptr(GPtrArray) lineage = candidate_lineage(contender);
    g_autoptr(GPtrArray) races = heat_new(search, lineage);
    const Usage before = usage_now();
    if (!heat_run(search, races, (Schedule){"confirm", seconds, LEAST_LAUNCHES, FALSE}, error))
        return NULL;
    noise_judge(before, usage_now(), json_object_get(search->record, "machine"));
    return g_steal_pointer(&races);
}

static json_t *ratios_by_workload(const GPtrArray *races, const Candidate *candidate)
{
    json_t *ratios = json_object();
    const Variant *before = candidate_predecessor(candidate)->variant;
    FOR_EACH(const Race *, race, races)
        json_object_set_new(
            ratios, race->workload->name,
            estimate_into_json(race_compare(race, race_lane(race, LANE_VARIANT, candidate->variant),
                                            race_lane(race, LANE_VARIANT, before), 1),
                               json_object()));
    return ratios;
}

static void record_steps(const Search *search, const GPtrArray *races, Candidate *winner)
{
    g_autoptr(GPtrArray) lineage = candidate_lineage(winner);
    FOR_EACH(Candidate *, candidate, lineage) {
        if (!candidate->parent)
            continue;
        json_t *row = heat_row(races, candidate);
        json_object_set_new(row, "workloads", ratios_by_workload(races, candidate));
        rows_append(search->story, "steps", row);
    }
    json_object_set_new(
        search->story, "gain",
        estimate_into_json(heat_compare(races, winner, candidate_root(winner), 1), json_object()));
    const Candidate *first = search->candidates->pdata[0];
    if (first != candidate_root(winner))
        json_object_set_new(search->story, "gain_on_first",
                            estimate_into_json(heat_compare(races, winner, first, 1),
                                               json_pack("{ss}", "against", first->variant->id)));
    FOR_EACH(const Race *, race, races)
        rows_add_winner(race, winner->variant, "all", search->record);
}

static void record_verdict(const Search *search, const GPtrArray *races, Candidate *contender,
                           Candidate *winner)
{
    const Candidate *delivered = winner ? winner : search->candidates->pdata[0];
    FOR_EACH(const Race *, race, races)
        rows_add_race(search->plan, race, search->record);
    json_object_set_new(search->record, "delivered",
                        json_pack("{ss s{}}", "variant", delivered->variant->id, "workloads"));
    json_object_set_new(search->story, "winner",
                        json_from_text(winner ? winner->variant->id : NULL));
    if (winner) {
        record_steps(search, races, winner);
    } else if (contender->parent) {
        g_autofree char *flaw = find_flaw(search, races, contender);
        json_object_set_new(search->story, "contender",
                            json_pack("{ss so}", "variant", contender->variant->id, "reason",
                                      json_from_text(flaw)));
    }
}

gboolean confirm_winner(Search *search, Candidate *contender, Candidate **winner, GError **error)
{
    contender = contender ? contender : search->candidates->pdata[0];
    g_autoptr(GPtrArray) races =
        race_lineage(search, contender, FIRST_ATTEMPT_SHARE * search_time_left(search), error);
    if (!races)
        return FALSE;
    *winner = choose_best(search, races, contender);
    if (*winner && *winner != contender) {
        /* These runs chose it, so it needs others. */
        note("%s did not hold up; confirming %s", contender->variant->id, (*winner)->variant->id);
        contender = *winner;
        g_ptr_array_unref(races);
        races = race_lineage(search, contender, search_time_left(search), error);
        if (!races)
            return FALSE;
        *winner = choose_best(search, races, contender);
    }
    record_verdict(search, races, contender, *winner);
    return TRUE;
}
