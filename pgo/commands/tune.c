/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo tune: the search for the fastest build. docs/tune.md has the method. */
#include "commands/commands.h"

#include "base/console.h"
#include "base/files.h"
#include "commands/publish.h"
#include "commands/recipe.h"
#include "commands/tune/field.h"
#include "commands/tune/round.h"
#include "commands/tune/steps.h"
#include "explain/explain.h"
#include "race/rows.h"
#include "stages/measure.h"

/* The steps of each round after the first, and its share of the time that is then to spare. The
 * round without steps adds up those of the round before it. */
static const struct {
    StepKind first, last;
    double share;
} ROUNDS[] = {
    {STEP_LEVEL, STEP_LINK_TIME, 0.5},  {STEP_KINDS, STEP_KINDS, 0.35},
    {STEP_CONTEXT, STEP_CONTEXT, 0.35}, {STEP_ORDER, STEP_ORDER, 0.35},
    {STEP_BOLT, STEP_BOLT, 0.4},
};
#define FIRST_ROUND_SHARE 0.35
/* The last choice's share of the time that is then left. The rest is for confirming it. */
#define REVIEWING_SHARE 0.5

enum {
    MOST_CLOSE_CALLS = 3,
    LEAST_REVIEWING_LAUNCHES = 3,
    LEAST_CONFIRMING_LAUNCHES = 6
};

static gboolean can_tune(const Project *project, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(project, workload_is_study);
    if (studies->len > 0)
        return fail_usage(error, "a study has no one figure to tune for; use 'pktpgo run' for it");
    if (!project_measures(project))
        return fail_usage(error, "tuning needs a benchmark; give --bench COMMAND --metric REGEX, "
                                 "or add one to the project file");
    return steps_check(project, error);
}

static GPtrArray *field_of(Search *search, guint round, const GPtrArray *leaders,
                           const GPtrArray *parents, const GPtrArray *races, GError **error)
{
    return ROUNDS[round].first == STEP_KINDS
               ? field_combined(search, parents, races, error)
               : field_with_steps(search, leaders, ROUNDS[round].first, ROUNDS[round].last, error);
}

static gboolean run_rounds(Search *search, Choice *choice, GError **error)
{
    GPtrArray *leaders = kept_list(), *parents = kept_list();
    const GPtrArray *field = field_first(search, error);
    const GPtrArray *races =
        field ? round_run(search, 1, field, leaders,
                          FIRST_ROUND_SHARE * search_time_to_spare(search), error)
              : NULL;
    choice->fallback = races ? winner_fallback(races) : NULL;
    for (guint round = 0; races && round < G_N_ELEMENTS(ROUNDS); round++) {
        if (!(field = field_of(search, round, leaders, parents, races, error)))
            return FALSE;
        if (field->len == 0)
            continue;
        parents = kept(g_ptr_array_copy(leaders, NULL, NULL));
        races = round_run(search, round + 2, field, leaders,
                          ROUNDS[round].share * search_time_to_spare(search), error);
    }
    choice->chosen = leaders->len ? leaders->pdata[0] : NULL;
    return races != NULL;
}

/* The search flatters what it kept, so the leader meets the builds that led to it once more. With
 * time left, it also meets the latest that were ahead by too little to be kept. */
static gboolean review(Search *search, Choice *choice, GError **error)
{
    GPtrArray *entered = search_lineage(search, choice->chosen);
    const guint most = entered->len + MOST_CLOSE_CALLS;
    search->reserved_seconds = 0;
    for (guint i = search->close_calls->len; i-- > 0;)
        if (entered->len < most && search_affords(search, 0, entered->len + 2))
            variants_add(entered, search->close_calls->pdata[i]);
    if (entered->len <= 2)
        return TRUE;
    const GPtrArray *races = search_enter(search, "review", entered);
    if (!search_race(search, races,
                     MIN(REVIEWING_SHARE * search_time_left(search), search_time_to_spare(search)),
                     LEAST_REVIEWING_LAUNCHES, error))
        return FALSE;
    const Variant *best = winner_choose(races, entered);
    if (best && best != choice->chosen)
        note("%s did not hold up; confirming %s", choice->chosen->id, best->id);
    choice->chosen = best;
    return TRUE;
}

static void describe_winner(Search *search, const GPtrArray *races, const Variant *winner)
{
    Tuning *story = search->story;
    Claims *claims = search->contest->confirmed;
    const GPtrArray *lineage = search_lineage(search, winner);
    for (guint i = 1; i < lineage->len; i++) {
        const Variant *variant = lineage->pdata[i], *parent = lineage->pdata[i - 1];
        KeptStep *step = KEPT(KeptStep, variant->id, search_change(search, variant), parent->id,
                              .workloads = kept_list());
        claims_add(claims, duels_across(races, variant->id, parent->id), &step->estimate);
        FOR_EACH(const Race *, race, races) {
            NamedEstimate *there = KEPT(NamedEstimate, .name = race->name);
            claims_add_duel(claims,
                            (Duel){race, race_find(race, variant->id), race_find(race, parent->id)},
                            &there->estimate);
            g_ptr_array_add(step->workloads, there);
        }
        g_ptr_array_add(story->steps, step);
    }
    const Variant *first = search->run->lineup->baselines->pdata[0];
    story->winner = winner->id;
    story->gain = search->run->report->delivered->gain;
    story->gain_on_first =
        first != variant_baseline(winner) ? KEPT(NamedEstimate, .name = first->id) : NULL;
    if (story->gain_on_first)
        claims_add(claims, duels_across(races, winner->id, first->id),
                   &story->gain_on_first->estimate);
}

/* These runs only accept or refuse. Returns what is delivered. */
static const Variant *confirm(Search *search, Choice choice, GError **error)
{
    Report *report = search->run->report;
    GPtrArray *entered = search_lineage(search, choice.chosen);
    measure_release(search->contest);
    if (!field_finish(search, entered, error))
        return NULL;
    variants_add(entered, choice.fallback);
    const GPtrArray *races = search_enter(search, "confirm", entered);
    if (!search_race(search, races, search_time_left(search), LEAST_CONFIRMING_LAUNCHES, error))
        return NULL;
    rows_add_races(races, search->contest->confirmed, report);
    const Variant *delivered = contest_judge(search->contest, races, choice);
    if (delivered == choice.chosen)
        describe_winner(search, races, delivered);
    FOR_EACH(const Rejection *, rejection, report->delivered->rejected)
        search->story->contender = KEPT(Contender, rejection->variant, rejection->reason);
    measure_end(search->contest);
    return delivered;
}

/* If nothing won, the bundle has the first profile, and says that a baseline is to be delivered. */
static gboolean write_recipe(Search *search, const Variant *delivered, GError **error)
{
    Run *run = search->run;
    GPtrArray *bundled = kept_list();
    const Variant *own = variant_with_profile(delivered, run->lineup->profiles->pdata[0]);
    variants_add(bundled, builds_usable(run->builds, own) ? own : run->lineup->tuned->pdata[0]);
    if (!run_bundle_profiles(run, bundled, TRUE, error) ||
        !folder_remove(kept_take(out_path(run->workspace.out, RECIPE_IN_OUT)), error))
        return FALSE;
    run_note_winners(run);
    return variant_is_baseline(delivered) ||
           (search->story->recipe = recipe_write(run, builds_find(run->builds, delivered), error));
}

gboolean command_tune(Arguments *arguments, GError **error)
{
    const double start = now();
    arguments->request->tunes = TRUE;
    g_autoptr(Run) run = run_open(arguments, START_AFRESH, error);
    if (!run || !can_tune(run->workspace.project, error))
        return FALSE;
    const double budget = run->workspace.project->budget;
    run->report->tune = KEPT(Tuning, budget, .candidates = kept_list(), kept_list(), kept_list());
    Search search = {run, measure_begin(&run->workspace, run->builds, run->report),
                     run->report->tune, .deadline = start + budget, .close_calls = kept_list()};
    run->races = search.contest->races;
    progress_deadline(search.deadline);

    Choice choice = {0};
    const Variant *delivered =
        run_rounds(&search, &choice, error) && review(&search, &choice, error)
            ? confirm(&search, choice, error)
            : NULL;
    if (!delivered || !write_recipe(&search, delivered, error))
        return FALSE;
    search.story->seconds = now() - start;
    if (now() > search.deadline)
        warn("the budget of %g s is too short even for the least search: two builds, a training "
             "and two races took %.0f s",
             search.story->budget, now() - start);
    return (!run->workspace.project->explain ||
            explain_run(&run->workspace, run->builds, run->lineup, run->report, error)) &&
           run_publish(run, error) && rounds_forget(&search, error) &&
           judge_speed(arguments, run->report, error);
}
