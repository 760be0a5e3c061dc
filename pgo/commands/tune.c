/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo tune: the search for the fastest build. docs/tune.md has the method. */
#include "commands/commands.h"

#include "base/console.h"
#include "base/files.h"
#include "commands/publish.h"
#include "commands/tune/field.h"
#include "commands/tune/recipe.h"
#include "commands/tune/round.h"
#include "race/rows.h"
#include "stages/measure.h"

/* Each round's share of the time that is then to spare. The first has the most candidates. */
static const double ROUND_SHARES[STEP_KINDS] = {0.35, 0.4, 0.35, 0.45, 1};
/* The last choice's share of the time that is then left. The rest is for confirming it. */
#define REVIEWING_SHARE 0.35

enum {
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
    return field_check_steps(project, error);
}

static gboolean run_rounds(Search *search, Choice *choice, GError **error)
{
    GPtrArray *leaders = kept_list();
    for (StepKind kind = 0; kind < STEP_KINDS; kind++) {
        const GPtrArray *field =
            kind == 0 ? field_first(search, error) : field_with_steps(search, leaders, kind, error);
        if (field && field->len == 0)
            continue;
        const GPtrArray *races =
            field ? round_run(search, kind + 1, field, leaders,
                              ROUND_SHARES[kind] * search_time_to_spare(search), error)
                  : NULL;
        if (!races)
            return FALSE;
        *choice = (Choice){leaders->len ? leaders->pdata[0] : NULL,
                           kind == 0 ? winner_fallback(races) : choice->fallback};
    }
    return TRUE;
}

/* The search flatters what it kept, so the leader meets the builds that led to it once more. */
static gboolean review_lineage(Search *search, Choice *choice, GError **error)
{
    const GPtrArray *lineage = search_lineage(search, choice->chosen);
    if (lineage->len <= 2)
        return TRUE;
    const GPtrArray *races = search_enter(search, "review", lineage);
    if (!search_race(search, races, REVIEWING_SHARE * search_time_left(search),
                     LEAST_REVIEWING_LAUNCHES, error))
        return FALSE;
    const Variant *best = winner_choose(races, lineage);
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
                     run->report->tune, .deadline = start + budget};
    run->races = search.contest->races;
    progress_deadline(search.deadline);

    Choice choice = {0};
    const Variant *delivered =
        run_rounds(&search, &choice, error) && review_lineage(&search, &choice, error)
            ? confirm(&search, choice, error)
            : NULL;
    if (!delivered || !write_recipe(&search, delivered, error))
        return FALSE;
    search.story->seconds = now() - start;
    if (now() > search.deadline)
        warn("the budget of %g s is too short even for the least search: two builds, a training "
             "and two races took %.0f s",
             budget, now() - start);
    return run_publish(run, error) && rounds_forget(&search, error) &&
           judge_speed(arguments, run->report, error);
}
