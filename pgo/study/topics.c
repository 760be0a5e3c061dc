/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/topics.h"

#include "race/statistics.h"

#include <math.h>

/* A wider interval holds too many figures for one of them to count as confirmed. */
#define WIDEST_TELLING_INTERVAL 1.15

/* NULL if one of them did not run there. */
static const Contestant *fastest(const Race *point, const StudyBuild *build, const Strings *names)
{
    const Contestant *best = NULL;
    FOR_EACH(const char *, name, names) {
        const Contestant *contestant = point_find(point, build, name);
        if (!contestant)
            return NULL;
        if (!best || race_compare(point, contestant, best).ratio > 1)
            best = contestant;
    }
    return best;
}

/* One contestant against the topic's best rival, at each of the topic's points. */
static Duels *topic_duels(const Topic *topic, const Study *study, const StudyBuild *build,
                          const char *contestant)
{
    Duels *duels = duels_new();
    FOR_EACH(const Race *, point, study->points)
        if (g_regex_match(topic->points, point->name, 0, NULL))
            duels_add(duels, point, point_find(point, build, contestant),
                      fastest(point, build, topic->rivals));
    return duels;
}

/* Only a whole interval on one side of the bound settles the matter. */
static const char *judge(const Topic *question, Estimate estimate)
{
    const gboolean wants_more = question->at_least > 0;
    const double bound = wants_more ? question->at_least : question->at_most;
    if (estimate.low >= bound)
        return wants_more ? "yes" : "no";
    if (estimate.high <= bound)
        return wants_more ? "no" : "yes";
    return "unclear";
}

static int direction(double ratio)
{
    return (ratio > 1 + SAME_WITHIN) - (ratio < 1 - SAME_WITHIN);
}

static const char *compare_with_published(double published, Estimate estimate)
{
    const gboolean shows_effect = (estimate.low > 1 || estimate.high < 1) &&
                                  (direction(estimate.low) || direction(estimate.high));
    const gboolean is_telling = estimate.high / estimate.low <= WIDEST_TELLING_INTERVAL &&
                                (shows_effect || direction(published) == 0);
    if (published >= estimate.low && published <= estimate.high)
        return is_telling ? "agrees" : "unclear";
    if (fabs(published - estimate.ratio) <= SAME_WITHIN && is_telling)
        return "agrees";
    if (direction(published) == 0 || !shows_effect || (published > 1) != (estimate.ratio > 1))
        return "disagrees";
    return fabs(log(estimate.ratio)) > fabs(log(published)) ? "larger" : "smaller";
}

/* Returns the answer for "each point": one clear miss is a no, even among many comparisons. The
 * extremes are picked from all the points, so their verdicts allow for all. */
static const char *add_extremes(StudyAnswer *answer, const Topic *question, const Duels *duels)
{
    guint below = 0, missed = 0, held = 0;
    for (guint i = 0; i < duels->len; i++) {
        const Duel *duel = &g_array_index(duels, Duel, i);
        const Estimate each = duels_estimate(duel, 1, INTERVAL_RISK / duels->len);
        if (!answer->worst || each.ratio < answer->worst->estimate.ratio)
            answer->worst = KEPT(NamedEstimate, duel->race->name, each);
        if (!answer->best || each.ratio > answer->best->estimate.ratio)
            answer->best = KEPT(NamedEstimate, duel->race->name, each);
        below += each.ratio < question->at_least;
        missed += each.high < question->at_least &&
                  (question->at_least >= 1 || each.verdict == VERDICT_SLOWER);
        held += each.low >= question->at_least;
    }
    answer->points_below = question->at_each_point ? KEPT(guint, below) : NULL;
    return missed > 0 ? "no" : held == duels->len ? "yes" : "unclear";
}

static double x_of(const Duel *duel)
{
    return g_ascii_strtod(point_x(duel->race), NULL);
}

static int compare_by_x(const void *left, const void *right)
{
    return (x_of(left) > x_of(right)) - (x_of(left) < x_of(right));
}

/* The X at which switching to the rival gains most in all, if the contestant has to earn
 * `at_least` to be kept. One noisy point does not move it far. 0 if the rival is best throughout.
 */
static double find_threshold(const Topic *question, Duels *duels)
{
    g_array_sort(duels, compare_by_x);
    const Duel *all = (const Duel *)duels->data;
    double gain = 0, best_gain = 0, threshold = 0;
    for (guint i = 0; i < duels->len; i++) {
        gain += log(duels_estimate(&all[i], 1, INTERVAL_RISK).ratio / question->at_least);
        if (gain > best_gain && (i + 1 == duels->len || x_of(&all[i + 1]) > x_of(&all[i]))) {
            best_gain = gain;
            threshold = x_of(&all[i]);
        }
    }
    return threshold;
}

static StudyAnswer *answer_for(const Topic *question, const StudyBuild *build, Duels *duels,
                               Claims *claims)
{
    StudyAnswer *answer = KEPT(StudyAnswer, build->name, .points = duels->len);
    claims_add(claims, duels, &answer->estimate);
    const char *at_each_point = add_extremes(answer, question, duels);
    if (question->finds_threshold)
        answer->threshold = KEPT(double, find_threshold(question, duels));
    else
        answer->answer =
            question->at_each_point ? at_each_point : judge(question, answer->estimate);
    /* What was published was built without a profile. */
    if (question->published > 0 && !build->is_profiled)
        answer->published = compare_with_published(question->published, answer->estimate);
    return answer;
}

StudyQuestion *topic_answer(const Topic *question, const Study *study, Claims *claims)
{
    const char *contestant = question->contestants->pdata[0];
    GPtrArray *answers = kept_list();
    FOR_EACH(const StudyBuild *, build, study->builds) {
        g_autoptr(Duels) duels = topic_duels(question, study, build, contestant);
        if (duels->len > 0)
            g_ptr_array_add(answers, answer_for(question, build, g_steal_pointer(&duels), claims));
    }
    return KEPT(StudyQuestion, question->text, contestant, question->source, question->rivals,
                question->at_least, question->at_most, question->published, question->at_each_point,
                answers);
}

StudyChart *topic_draw(const Topic *chart, const Study *study, Claims *claims)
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
