/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/question.h"

#include <math.h>

/* A wider interval holds too many figures for one of them to count as confirmed. */
#define WIDEST_TELLING_INTERVAL 1.15

Duels *topic_duels(const Topic *topic, const Samples *samples, guint build, const char *contestant)
{
    Duels *duels = duels_new();
    FOR_EACH(const StudyPoint *, point, samples->points)
        if (g_regex_match(topic->points, point->name, 0, NULL))
            duels_add(duels, point, point_find(point, build, contestant),
                      point_best(point, build, topic->rivals));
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
    const gboolean shows_effect =
        estimate.verdict == VERDICT_FASTER || estimate.verdict == VERDICT_SLOWER;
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

static json_t *point_to_json(const Duel *duel, Estimate estimate)
{
    return estimate_into_json(estimate,
                              json_pack("{so}", "point", json_from_text(duel->point->name)));
}

/* Returns the answer for "each point": one clear miss is a no, even among many comparisons. */
static const char *add_extremes(json_t *answer, const Topic *question, const Samples *samples,
                                const Duels *duels)
{
    const Duel *all = (const Duel *)duels->data;
    g_autofree Estimate *each = g_new0(Estimate, duels->len);
    guint worst = 0, best = 0, below = 0, missed = 0, held = 0;
    for (guint i = 0; i < duels->len; i++) {
        each[i] = duels_estimate(samples, &all[i], 1, duels->len);
        worst = each[i].ratio < each[worst].ratio ? i : worst;
        best = each[i].ratio > each[best].ratio ? i : best;
        below += each[i].ratio < question->at_least;
        missed += each[i].high < question->at_least &&
                  (question->at_least >= 1 || each[i].verdict == VERDICT_SLOWER);
        held += each[i].low >= question->at_least;
    }
    json_object_set_new(answer, "worst", point_to_json(&all[worst], each[worst]));
    json_object_set_new(answer, "best", point_to_json(&all[best], each[best]));
    if (question->at_each_point)
        json_object_set_new(answer, "points_below", json_integer(below));
    return missed > 0 ? "no" : held == duels->len ? "yes" : "unclear";
}

static double x_of(const Duel *duel)
{
    return g_ascii_strtod(duel->point->x, NULL);
}

static int compare_by_x(const void *left, const void *right)
{
    return (x_of(left) > x_of(right)) - (x_of(left) < x_of(right));
}

/* The X at which switching to the rival gains most in all, if the contestant has to earn
 * `at_least` to be kept. One noisy point does not move it far. 0 if the rival is best throughout.
 */
static double find_threshold(const Topic *question, const Samples *samples, Duels *duels)
{
    g_array_sort(duels, compare_by_x);
    const Duel *all = (const Duel *)duels->data;
    double gain = 0, best_gain = 0, threshold = 0;
    for (guint i = 0; i < duels->len; i++) {
        gain += log(duels_estimate(samples, &all[i], 1, 1).ratio / question->at_least);
        if (gain > best_gain && (i + 1 == duels->len || x_of(&all[i + 1]) > x_of(&all[i]))) {
            best_gain = gain;
            threshold = x_of(&all[i]);
        }
    }
    return threshold;
}

static json_t *answer_for_build(const Topic *question, const Samples *samples, guint build)
{
    g_autoptr(Duels) duels = topic_duels(question, samples, build, question->contestants->pdata[0]);
    if (duels->len == 0)
        return NULL;
    const Estimate mean = duels_estimate(samples, (const Duel *)duels->data, duels->len, 1);
    g_autofree char *name = samples_build_name(samples, build);
    json_t *answer =
        estimate_into_json(mean, json_pack("{ss si}", "build", name, "points", (int)duels->len));
    const char *at_each_point = add_extremes(answer, question, samples, duels);
    if (question->finds_threshold)
        json_object_set_new(answer, "threshold",
                            json_real(find_threshold(question, samples, duels)));
    else
        json_object_set_new(
            answer, "answer",
            json_string(question->at_each_point ? at_each_point : judge(question, mean)));
    /* What was published was built without a profile. */
    if (question->published > 0 && !g_array_index(samples->builds, Build, build).profiled)
        json_object_set_new(answer, "published",
                            json_string(compare_with_published(question->published, mean)));
    return answer;
}

static json_t *figure_or_null(double figure)
{
    return figure > 0 ? json_real(figure) : json_null();
}

json_t *question_answer(const Topic *question, const Samples *samples)
{
    json_t *answers = json_array();
    for (guint build = 0; build < samples->builds->len; build++)
        json_array_append_new(answers, answer_for_build(question, samples, build));
    return json_pack(
        "{ss ss so so so sb so ss? so}", "text", question->text, "of",
        (const char *)question->contestants->pdata[0], "against", strings_to_json(question->rivals),
        "at_least", figure_or_null(question->at_least), "at_most",
        figure_or_null(question->at_most), "each_point", question->at_each_point, "published",
        figure_or_null(question->published), "source", question->source, "answers", answers);
}
