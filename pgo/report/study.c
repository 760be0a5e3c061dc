/* SPDX-License-Identifier: BSD-3-Clause */
/* The studies' figures and charts. Their answers in words stand at the top of the report. */
#include "report/sections.h"
#include "report/study_words.h"

/* A series with more marks than this is drawn as a line. */
enum {
    MOST_BARS = 6
};

static void add_method(Document *document, const json_t *study)
{
    document_add(
        document, BLOCK_PARAGRAPH,
        "%.0f points, in %.0f fresh launches of each build. A ratio above 1 is faster; its "
        "interval is at 95%%. A yes or a no needs the whole interval on one side of the "
        "question's bound. report.json has every case.",
        json_figure(study, "points"), json_figure(study, "launches"));
    const json_t *control = json_object_get(study, "control");
    g_autofree char *figure = estimate_in_words(control);
    if (json_is_object(control))
        document_add(document, BLOCK_PARAGRAPH,
                     "Control: %s against a second process of itself came to %s. At a single point "
                     "it was typically %.1f%% off, and at worst %.1f%%.",
                     json_text(study, "reference"), figure,
                     100 * json_figure(control, "median_error"),
                     100 * json_figure(control, "largest_error"));
}

static void add_estimate(Block *table, Strings *row, const json_t *estimate)
{
    g_ptr_array_add(row, estimate_in_words(estimate));
    table_mark(table, json_text(estimate, "verdict"));
}

static void add_answers(Document *document, const json_t *question)
{
    const json_t *answers = json_object_get(question, "answers");
    if (json_array_size(answers) == 0)
        return;
    const gboolean has_many = json_figure(json_array_get(answers, 0), "points") > 1;
    document_add(document, BLOCK_PARAGRAPH, "%s", json_text(question, "text"));
    Block *table = has_many
                       ? document_add_table(document, "lrrl", WORDS("build", "mean", "worst", "at"))
                       : document_add_table(document, "lr", WORDS("build", "ratio"));
    JSON_FOR_EACH(answer, answers) {
        const json_t *worst = json_object_get(answer, "worst");
        Strings *row = table_add_row(table);
        strings_add(row, json_text(answer, "build"));
        add_estimate(table, row, answer);
        if (has_many) {
            strings_addf(row, "%.2f", json_figure(worst, "ratio"));
            strings_add(row, json_text(worst, "point"));
        }
    }
}

static void add_profile_gains(Document *document, const json_t *gains)
{
    if (json_array_size(gains) == 0)
        return;
    Chart *chart = document_add_chart(document, CHART_RATIOS, "What the profile does", NULL,
                                      "with PGO against without, over all points");
    JSON_FOR_EACH(gain, gains)
        chart_add(chart, (Point){.series = json_text(gain, "compiler"),
                                 .label = json_text(gain, "contestant"),
                                 .value = json_figure(gain, "ratio"),
                                 .low = json_figure(gain, "low"),
                                 .high = json_figure(gain, "high"),
                                 .verdict = json_text(gain, "verdict")});
}

/* Lines go without their intervals, which would bury them. */
static void add_marks(Chart *chart, const json_t *series)
{
    const gboolean is_bar = chart->kind == CHART_RATIOS;
    JSON_FOR_EACH(mark, json_object_get(series, "marks"))
        chart_add(chart, (Point){.series = json_text(series, "name"),
                                 .label = json_text(mark, "x"),
                                 .x = g_ascii_strtod(json_text(mark, "x"), NULL),
                                 .value = json_figure(mark, "ratio"),
                                 .low = is_bar ? json_figure(mark, "low") : 0,
                                 .high = is_bar ? json_figure(mark, "high") : 0,
                                 .verdict = json_text(mark, "verdict")});
}

static void add_chart(Document *document, const json_t *recorded)
{
    const json_t *all_series = json_object_get(recorded, "series");
    const gsize marks = json_array_size(json_object_get(json_array_get(all_series, 0), "marks"));
    if (marks == 0)
        return;
    g_autofree char *rivals = rivals_in_words(recorded);
    g_autofree char *scale = g_strdup_printf("%s, against %s", json_text(recorded, "of"), rivals);
    Chart *chart = document_add_chart(document, marks > MOST_BARS ? CHART_LINES : CHART_RATIOS,
                                      json_text(recorded, "text"), json_text(recorded, "x"), scale);
    JSON_FOR_EACH(series, all_series)
        add_marks(chart, series);
}

static void add_study(Document *document, const json_t *study)
{
    const json_t *questions = json_object_get(study, "questions");
    document_add(document, BLOCK_HEADING, "%s (%s)", json_text(study, "title"),
                 json_text(study, "workload"));
    add_method(document, study);
    JSON_FOR_EACH(chart, json_object_get(study, "charts"))
        add_chart(document, chart);
    add_profile_gains(document, json_object_get(study, "profile_gains"));
    Document *details = document_add_details(document, "The answers, build by build");
    JSON_FOR_EACH(question, questions)
        add_answers(details, question);
}

void section_studies(const View *view, Document *document)
{
    JSON_FOR_EACH(study, view_list(view, "studies"))
        add_study(document, study);
}
