/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/study_words.h"

#include "report/cells.h"

#include <math.h>

static const NamedText ANSWERS[] = {
    {"yes", "Yes"}, {"no", "No"}, {"unclear", "Too close to call"}, {NULL, NULL}};
static const NamedText AGREEMENTS[] = {{"agrees", "This machine agrees"},
                                       {"larger", "The effect is larger here"},
                                       {"smaller", "The effect is smaller here"},
                                       {"disagrees", "This machine disagrees"},
                                       {"unclear", "This run can neither confirm nor refute that"},
                                       {NULL, NULL}};

const char *rivals_in_words(const GPtrArray *rivals)
{
    const char *opening = rivals->len == 2 ? "the better of " : "the best of ";
    return kept_printf("%s%s", rivals->len < 2 ? "" : opening, list_in_words(rivals));
}

/* One sentence for each outcome, which names its builds unless all have it. */
static void add_outcomes(Strings *sentences, const GPtrArray *answers, const NamedText *phrases)
{
    for (const NamedText *phrase = phrases; phrase->name; phrase++) {
        g_autoptr(Strings) builds = strings_new();
        guint judged = 0;
        FOR_EACH(const StudyAnswer *, answer, answers) {
            const char *outcome = phrases == ANSWERS ? answer->answer : answer->published;
            judged += *outcome != '\0';
            if (g_str_equal(outcome, phrase->name))
                strings_add(builds, answer->build);
        }
        if (builds->len > 0)
            strings_addf(sentences, builds->len == judged ? "%s." : "%s with %s.", phrase->text,
                         list_in_words(builds));
    }
}

static double ratio_of(const StudyAnswer *answer)
{
    return answer->estimate.ratio;
}

static double points_below(const StudyAnswer *answer)
{
    return answer->points_below ? *answer->points_below : 0;
}

static const char *range_of(const GPtrArray *answers, double (*figure)(const StudyAnswer *),
                            int decimals)
{
    double least = INFINITY, most = -INFINITY;
    FOR_EACH(const StudyAnswer *, answer, answers) {
        least = MIN(least, figure(answer));
        most = MAX(most, figure(answer));
    }
    const char *from = kept_printf("%.*f", decimals, least),
               *to = kept_printf("%.*f", decimals, most);
    return g_str_equal(from, to) ? from : kept_printf("%s to %s", from, to);
}

static const char *answers_in_words(const StudyQuestion *question)
{
    const GPtrArray *answers = question->answers;
    if (answers->len == 0)
        return "Not measured: no build ran these cases.";
    g_autoptr(Strings) sentences = strings_new();
    g_autoptr(Strings) thresholds = strings_new();
    FOR_EACH(const StudyAnswer *, answer, answers)
        if (answer->threshold)
            strings_addf(thresholds, "%.0f with %s", *answer->threshold, answer->build);
    if (thresholds->len > 0)
        strings_addf(sentences, "Up to %s.", list_in_words(thresholds));
    add_outcomes(sentences, answers, ANSWERS);
    const StudyAnswer *first = answers->pdata[0];
    strings_addf(sentences, "%s %s runs at %s times the speed of %s.",
                 first->points > 1 ? kept_printf("Over %u points,", first->points) : "Here",
                 question->of, range_of(answers, ratio_of, 2), rivals_in_words(question->against));
    if (question->each_point)
        strings_addf(sentences, "It is under %g at %s of them.", question->at_least,
                     range_of(answers, points_below, 0));
    if (question->published > 0) {
        strings_addf(sentences, "Published: %g%s%s.", question->published,
                     *question->source ? ", " : "", question->source);
        add_outcomes(sentences, answers, AGREEMENTS);
    }
    return joined(sentences, " ");
}

void study_in_words(const StudyFacts *study, Strings *texts)
{
    strings_addf(texts, "%s, measured with %s.", study->title, list_in_words(study->builds));
    FOR_EACH(const StudyQuestion *, question, study->questions)
        strings_addf(texts, "%s %s", question->text, answers_in_words(question));
}
