/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/compare/revisions.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "commands/describe.h"
#include "commands/first_try.h"
#include "explain/differences.h"
#include "explain/explain.h"
#include "race/rows.h"
#include "race/statistics.h"
#include "stages/measure.h"

gboolean revisions_begin(Run *run, const Source *base, const GPtrArray *expected, GError **error)
{
    run->lineup = lineup_with_source(run->lineup, base);
    run->builds = builds_new(&run->workspace, run->lineup, NULL);
    run->report->training = builds_trainings(run->builds);
    builds_expect(run->builds, expected);
    measure_expect(run->workspace.project, expected->len, 0);
    explain_expect(run->workspace.project);
    return first_try(run, &(double){0}, error);
}

GPtrArray *revisions_variants(const GPtrArray *variants, const Source *source)
{
    GPtrArray *own = kept_list();
    FOR_EACH(const Variant *, variant, variants)
        variants_add(own, variant_with_source(variant, source));
    return own;
}

static const Contestant *runner_of(const Contestant *contestant)
{
    return contestant->same_as ? contestant->same_as : contestant;
}

static gboolean has_other_code(const GPtrArray *races)
{
    FOR_EACH(const Race *, race, races)
        FOR_EACH(const Contestant *, contestant, race->contestants)
            if (contestant->entered == ENTERED_VARIANT &&
                runner_of(contestant) !=
                    runner_of(race_find(race, variant_reference(contestant->subject)->id)))
                return TRUE;
    return FALSE;
}

static void call_all_the_same(Report *report)
{
    FOR_EACH(Result *, row, report->results)
        row->estimate = (Estimate){1, 1, 1, VERDICT_SAME};
    g_ptr_array_set_size(report->controls, 0);
    g_ptr_array_set_size(report->comparisons, 0);
}

void comparing_add_least_seen(Report *report, double risk)
{
    FOR_EACH(const Result *, row, report->results) {
        if (g_str_equal(row->variant, row->baseline) || row->same_code_as || row->launches < 2)
            continue;
        NamedFigure *most = fact_for(report->compare->least_seen, row->workload, sizeof *most);
        most->figure = MAX(most->figure, statistics_least_seen(row->estimate, row->launches, risk));
    }
}

static gboolean race(Run *run, const GPtrArray *variants, GError **error)
{
    Contest *contest = measure_begin(&run->workspace, run->builds, run->report);
    const GPtrArray *races = contest_enter(contest, "measure", variants);
    const gboolean differ = has_other_code(races);
    if (differ &&
        !races_run(contest->track, races, measure_schedule(run->workspace.project), error))
        return FALSE;
    rows_add_races(races, contest->surveyed, run->report);
    if (!differ) {
        call_all_the_same(run->report);
        return TRUE;
    }
    measure_end(contest);
    comparing_add_least_seen(run->report, claims_settle(contest->surveyed, RISK_OF_A_COMPARISON));
    g_ptr_array_extend(run->races, contest->races, NULL, NULL);
    if (run->workspace.project->explain)
        differences_add(&run->workspace, run->builds, variants, run->report->compare);
    return interrupt_check(error);
}

gboolean revisions_race(Run *run, const GPtrArray *sources, const GPtrArray *variants,
                        GError **error)
{
    Comparing *comparing = KEPT(Comparing, kept_list(), kept_list(), .is_identical = TRUE);
    GPtrArray *builds = kept_list(), *entered = kept_list();
    run->report->compare = comparing;
    FOR_EACH(const Source *, source, sources)
        g_ptr_array_add(comparing->revisions, (void *)source->revision);
    FOR_EACH(const Variant *, variant, variants) {
        const Build *build = builds_usable(run->builds, variant);
        const Build *reference = builds_usable(run->builds, variant_reference(variant));
        g_ptr_array_add(builds, builds_find(run->builds, variant));
        if (build && reference)
            variants_add(entered, variant);
        comparing->is_identical &=
            build && reference && g_str_equal(build->digest, reference->digest);
    }
    if (!race(run, entered, error))
        return FALSE;
    run_describe(run, builds, builds->pdata[0]);
    return TRUE;
}
