/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/record.h"

#include "base/kept.h"
#include "race/statistics.h"
#include "study/question.h"

#include <math.h>

static GPtrArray *list_cases(const Study *study, Claims *claims)
{
    GPtrArray *cases = kept_list();
    FOR_EACH(const Race *, point, study->points)
        FOR_EACH(const Contestant *, contestant, point->contestants) {
            const Case *listed = contestant->subject;
            const Contestant *reference =
                point_find(point, listed->server->build, study->file->reference);
            StudyCase *row =
                KEPT(StudyCase, point->name, listed->contestant, listed->server->build->name,
                     .value = race_value(point, contestant));
            if (reference != contestant)
                claims_add_duel(claims, (Duel){point, contestant, reference}, &row->estimate);
            g_ptr_array_add(cases, row);
        }
    return cases;
}

/* One contestant against another, over all the points at which both ran. */
static Duels *duels_everywhere(const Study *study, guint build, const char *contestant,
                               guint rival_build, const char *rival)
{
    Duels *duels = duels_new();
    FOR_EACH(const Race *, point, study->points)
        duels_add(duels, point, point_find(point, study->builds->pdata[build], contestant),
                  point_find(point, study->builds->pdata[rival_build], rival));
    return duels;
}

static StudyControl *judge_control(const Study *study, Claims *claims)
{
    g_autoptr(Duels) duels =
        duels_everywhere(study, 0, CONTROL_CONTESTANT, 0, study->file->reference);
    if (duels->len == 0)
        return NULL;
    StudyControl *control = KEPT(StudyControl, 0);
    g_autofree double *errors = g_new(double, duels->len);
    for (guint i = 0; i < duels->len; i++) {
        errors[i] = expm1(
            fabs(log(duels_estimate(&g_array_index(duels, Duel, i), 1, INTERVAL_RISK).ratio)));
        control->largest_error = MAX(control->largest_error, errors[i]);
    }
    control->median_error = statistics_median(errors, duels->len);
    claims_add(claims, g_steal_pointer(&duels), &control->estimate);
    return control;
}

static GPtrArray *profile_gains(const Study *study, const GPtrArray *cases, Claims *claims)
{
    g_autoptr(Strings) names = strings_new();
    FOR_EACH(const StudyCase *, row, cases)
        strings_add_new(names, row->contestant);
    strings_sort(names);
    GPtrArray *gains = kept_list();
    FOR_EACH(const StudyBuild *, build, study->builds)
        FOR_EACH(const char *, name, names) {
            g_autoptr(Duels) duels =
                build_index > 0 && build->is_profiled
                    ? duels_everywhere(study, build_index, name, build_index - 1, name)
                    : NULL;
            if (!duels || duels->len == 0)
                continue;
            ProfileGain *gain = KEPT(ProfileGain, kept_text(name), .compiler = build->compiler);
            claims_add(claims, g_steal_pointer(&duels), &gain->estimate);
            g_ptr_array_add(gains, gain);
        }
    return gains;
}

/* A chart shows one contestant in every build, or several in the first. */
static StudyChart *draw(const Topic *chart, const Study *study, Claims *claims)
{
    const gboolean by_build = chart->contestants->len == 1;
    GPtrArray *series = kept_list();
    for (guint i = 0; i < (by_build ? study->builds->len : chart->contestants->len); i++) {
        const char *contestant = chart->contestants->pdata[by_build ? 0 : i];
        const StudyBuild *build = study->builds->pdata[by_build ? i : 0];
        g_autoptr(Duels) duels = topic_duels(chart, study, build, contestant);
        GPtrArray *marks = kept_list();
        for (guint k = 0; k < duels->len; k++) {
            NamedEstimate *mark =
                KEPT(NamedEstimate, .name = point_x(g_array_index(duels, Duel, k).race));
            claims_add_duel(claims, g_array_index(duels, Duel, k), &mark->estimate);
            g_ptr_array_add(marks, mark);
        }
        if (marks->len > 0)
            g_ptr_array_add(series, KEPT(StudySeries, by_build ? build->name : contestant, marks));
    }
    return KEPT(StudyChart, chart->text, chart->axis ? chart->axis : "bytes",
                by_build ? chart->contestants->pdata[0]
                         : ((const StudyBuild *)study->builds->pdata[0])->name,
                chart->rivals, series);
}

/* The few figures that a study leads with get as much of the risk as its many single points. */
StudyFacts *study_record(const Study *study, double risk)
{
    Claims *means = kept_list(), *points = kept_list();
    StudyFacts *facts =
        KEPT(StudyFacts, .title = study->file->title, .reference = study->file->reference,
             .launches = study->launches, .points = study->points->len, .builds = kept_list(),
             .questions = kept_list(), .charts = kept_list(), .cases = list_cases(study, points),
             .control = judge_control(study, means));
    facts->profile_gains = profile_gains(study, facts->cases, means);
    FOR_EACH(const StudyBuild *, build, study->builds)
        g_ptr_array_add(facts->builds, (void *)build->name);
    FOR_EACH(const Topic *, question, study->file->questions)
        g_ptr_array_add(facts->questions, question_answer(question, study, means));
    FOR_EACH(const Topic *, chart, study->file->charts)
        g_ptr_array_add(facts->charts, draw(chart, study, points));
    claims_settle(means, risk / 2);
    claims_settle(points, risk / 2);
    return facts;
}
