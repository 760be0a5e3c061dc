/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/tune.h"

#include "base/console.h"
#include "commands/tune/breed.h"
#include "commands/tune/confirm.h"
#include "commands/tune/heat.h"
#include "commands/tune/recipe.h"
#include "commands/tune/round.h"

/* Each round's share of the time that is then to spare. The first has the most candidates. */
static const double ROUND_SHARES[STEP_KINDS] = {0.35, 0.4, 0.35, 0.45, 1};

/* One launch of the baseline shows that the benchmarks work, and what they cost. */
static gboolean time_benchmarks(Search *search, GError **error)
{
    g_autoptr(GPtrArray) races = heat_new(search, search->candidates);
    const double start = now();
    if (!heat_run(search, races, (Schedule){"time", 0, 1, FALSE}, error))
        return FALSE;
    const Race *race = races->pdata[0];
    search->lane_seconds = (now() - start) / race->lanes->len;
    return TRUE;
}

static gboolean breed_first_field(Search *search, GPtrArray *field, GError **error)
{
    FOR_EACH(const Compiler *, compiler, search->plan->compilers)
        if (!breed_baseline(search, compiler, error) ||
            (compiler_index == 0 && !time_benchmarks(search, error)))
            return FALSE;
    if (!breed_profiled(search, field, error))
        return FALSE;
    /* These shape only memcpy, and may be just what it needs to win: so before it can lose. */
    for (guint i = 0, profiled = field->len; i < profiled; i++) {
        Candidate *parent = field->pdata[i];
        const char *copy = parent->variant->copy;
        if ((!copy || g_str_equal(copy, "cc")) &&
            !breed_steps(search, parent, STEP_STRING_OPERATIONS, field, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean find_contender(Search *search, Candidate **contender, GError **error)
{
    g_autoptr(GPtrArray) leaders = g_ptr_array_new();
    for (StepKind kind = 0; kind < STEP_KINDS; kind++) {
        g_autoptr(GPtrArray) field = g_ptr_array_new();
        if (kind == STEP_STRING_OPERATIONS && !breed_first_field(search, field, error))
            return FALSE;
        FOR_EACH(Candidate *, leader, leaders)
            if (!breed_steps(search, leader, kind, field, error))
                return FALSE;
        const double seconds = ROUND_SHARES[kind] * search_time_to_spare(search);
        if (field->len > 0 && !round_run(search, field, leaders, seconds, error))
            return FALSE;
    }
    *contender = leaders->len > 0 ? leaders->pdata[0] : NULL;
    return TRUE;
}

gboolean tune_run(Plan *plan, json_t *record, gboolean retrain, double start, GError **error)
{
    g_autoptr(Search) search = search_new(plan, record, start);
    Candidate *contender = NULL, *winner = NULL;
    search->retrain = retrain;
    progress_deadline(search->deadline);
    if (!find_contender(search, &contender, error) ||
        !confirm_winner(search, contender, &winner, error) || !recipe_remove(plan, error))
        return FALSE;
    json_t *recipe = winner ? recipe_write(plan, winner->variant, record, error) : json_null();
    if (!recipe)
        return FALSE;
    json_object_update_new(search->story,
                           json_pack("{so sf}", "recipe", recipe, "seconds", now() - start));
    if (now() > search->deadline)
        warn("the budget of %g s is too short even for the least search: two builds, a training "
             "and two races took %.0f s",
             plan->project->budget, now() - start);
    return rounds_forget(search, error);
}
