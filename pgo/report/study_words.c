/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/study_words.h"

#include "report/cells.h"

#include <math.h>

typedef struct {
    const char *code, *words;
} Phrase;

static const Phrase ANSWERS[] = {
    {"yes", "Yes"}, {"no", "No"}, {"unclear", "Too close to call"}, {NULL, NULL}};
static const Phrase AGREEMENTS[] = {{"agrees", "This machine agrees"},
                                    {"larger", "The effect is larger here"},
                                    {"smaller", "The effect is smaller here"},
                                    {"disagrees", "This machine disagrees"},
                                    {"unclear", "This run can neither confirm nor refute that"},
                                    {NULL, NULL}};

char *rivals_in_words(const json_t *topic)
{
    g_autoptr(Strings) rivals = strings_from_json(json_object_get(topic, "against"));
    g_autofree char *list = list_in_words(rivals);
    const char *opening = rivals->len < 2    ? ""
                          : rivals->len == 2 ? "the better of "
                                             : "the best of ";
    return g_strconcat(opening, list, NULL);
}

char *estimate_in_words(const json_t *estimate)
{
    return g_strdup_printf("%.2f (%.2f-%.2f)", json_figure(estimate, "ratio"),
                           json_figure(estimate, "low"), json_figure(estimate, "high"));
}

/* One sentence for each outcome, which names its builds unless all have it. */
static void add_outcomes(GString *text, const json_t *answers, const char *key,
                         const Phrase *phrases)
{
    for (const Phrase *phrase = phrases; phrase->code; phrase++) {
        g_autoptr(Strings) builds = strings_new();
        guint judged = 0;
        JSON_FOR_EACH(answer, answers) {
            judged += *json_text(answer, key) != '\0';
            if (g_str_equal(json_text(answer, key), phrase->code))
                strings_add(builds, json_text(answer, "build"));
        }
        g_autofree char *list = list_in_words(builds);
        if (builds->len > 0 && builds->len == judged)
            g_string_append_printf(text, " %s.", phrase->words);
        else if (builds->len > 0)
            g_string_append_printf(text, " %s with %s.", phrase->words, list);
    }
}

static void add_range(GString *text, const json_t *answers, const char *key, int decimals)
{
    double least = INFINITY, most = -INFINITY;
    JSON_FOR_EACH(answer, answers) {
        least = MIN(least, json_figure(answer, key));
        most = MAX(most, json_figure(answer, key));
    }
    g_autofree char *from = g_strdup_printf("%.*f", decimals, least);
    g_autofree char *to = g_strdup_printf("%.*f", decimals, most);
    g_string_append(text, from);
    if (!g_str_equal(from, to))
        g_string_append_printf(text, " to %s", to);
}

static void add_thresholds(GString *text, const json_t *answers)
{
    g_autoptr(Strings) parts = strings_new();
    JSON_FOR_EACH(answer, answers)
        strings_addf(parts, "%.0f with %s", json_figure(answer, "threshold"),
                     json_text(answer, "build"));
    g_autofree char *list = list_in_words(parts);
    g_string_append_printf(text, " Up to %s.", list);
}

static void add_speed(GString *text, const json_t *question, const json_t *answers)
{
    g_autofree char *rivals = rivals_in_words(question);
    const double points = json_figure(json_array_get(answers, 0), "points");
    if (points > 1)
        g_string_append_printf(text, " Over %.0f points, ", points);
    else
        g_string_append(text, " Here ");
    g_string_append_printf(text, "%s runs at ", json_text(question, "of"));
    add_range(text, answers, "ratio", 2);
    g_string_append_printf(text, " times the speed of %s.", rivals);
}

static void add_points_below(GString *text, const json_t *question, const json_t *answers)
{
    g_string_append_printf(text, " It is under %g at ", json_figure(question, "at_least"));
    add_range(text, answers, "points_below", 0);
    g_string_append(text, " of them.");
}

static char *question_in_words(const json_t *question)
{
    const json_t *answers = json_object_get(question, "answers");
    GString *text = g_string_new(json_text(question, "text"));
    if (json_array_size(answers) == 0)
        return g_string_free(g_string_append(text, " Not measured: no build ran these cases."),
                             FALSE);
    if (json_object_get(json_array_get(answers, 0), "threshold"))
        add_thresholds(text, answers);
    add_outcomes(text, answers, "answer", ANSWERS);
    add_speed(text, question, answers);
    if (json_is_true(json_object_get(question, "each_point")))
        add_points_below(text, question, answers);
    if (json_figure(question, "published") > 0) {
        const char *source = json_text(question, "source");
        g_string_append_printf(text, " Published: %g%s%s.", json_figure(question, "published"),
                               *source ? ", " : "", source);
        add_outcomes(text, answers, "published", AGREEMENTS);
    }
    return g_string_free(text, FALSE);
}

void study_in_words(const json_t *study, Strings *texts)
{
    g_autoptr(Strings) builds = strings_from_json(json_object_get(study, "builds"));
    g_autofree char *list = list_in_words(builds);
    strings_addf(texts, "%s, measured with %s.", json_text(study, "title"), list);
    JSON_FOR_EACH(question, json_object_get(study, "questions"))
        g_ptr_array_add(texts, question_in_words(question));
}
