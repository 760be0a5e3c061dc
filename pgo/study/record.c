/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/record.h"

#include "race/statistics.h"
#include "study/topics.h"

#include <math.h>

static GPtrArray *case_rows(const Study *study, Claims *claims)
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

static StudyControl *judge_control(const Study *study, Claims *claims)
{
    const StudyBuild *first = study->builds->pdata[0];
    g_autoptr(Duels) duels = duels_across(study->points, contestant_in(first, CONTROL_CONTESTANT),
                                          contestant_in(first, study->file->reference));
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
            if (build_index == 0 || !build->is_profiled)
                break;
            const StudyBuild *unprofiled = study->builds->pdata[build_index - 1];
            g_autoptr(Duels) duels = duels_across(study->points, contestant_in(build, name),
                                                  contestant_in(unprofiled, name));
            if (duels->len == 0)
                continue;
            ProfileGain *gain = KEPT(ProfileGain, kept_text(name), .compiler = build->compiler);
            claims_add(claims, g_steal_pointer(&duels), &gain->estimate);
            g_ptr_array_add(gains, gain);
        }
    return gains;
}

/* The few figures that a study leads with get as much of the risk as its many single points. */
StudyFacts *study_record(const Study *study, double risk)
{
    Claims *means = kept_list(), *points = kept_list();
    StudyFacts *facts =
        KEPT(StudyFacts, .title = study->file->title, .reference = study->file->reference,
             .launches = study->launches, .points = study->points->len, .builds = kept_list(),
             .questions = kept_list(), .charts = kept_list(), .cases = case_rows(study, points),
             .control = judge_control(study, means));
    facts->profile_gains = profile_gains(study, facts->cases, means);
    FOR_EACH(const StudyBuild *, build, study->builds)
        g_ptr_array_add(facts->builds, (void *)build->name);
    FOR_EACH(const Topic *, question, study->file->questions)
        g_ptr_array_add(facts->questions, topic_answer(question, study, means));
    FOR_EACH(const Topic *, chart, study->file->charts)
        g_ptr_array_add(facts->charts, topic_draw(chart, study, points));
    claims_settle(means, risk / 2);
    claims_settle(points, risk / 2);
    return facts;
}
