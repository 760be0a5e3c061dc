/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections of a report that 'pktpgo tune' wrote. */
#include "report/answer.h"
#include "report/sections.h"

static const json_t *story_of(const View *view)
{
    return json_object_get(view->report, "tune");
}

/* A lone [benchmark] is not held out: it only has another command than the training. */
static gboolean is_held_out(const View *view, const json_t *workload)
{
    JSON_FOR_EACH(other, view_list(view, "workloads"))
        if (json_is_true(json_object_get(other, "trained")) &&
            json_is_true(json_object_get(other, "measured")))
            return !json_is_true(json_object_get(workload, "trained"));
    return FALSE;
}

static void answer_with_winner(const View *view, Strings *sentences)
{
    const json_t *story = story_of(view), *gain = json_object_get(story, "gain");
    g_autofree char *relation = answer_relation(gain);
    strings_addf(sentences,
                 "The winner is %s. On fresh runs it is %s its baseline over all workloads "
                 "(%.3f-%.3f), and significantly slower on none.",
                 json_text(story, "winner"), relation, json_figure(gain, "low"),
                 json_figure(gain, "high"));
    const json_t *on_first = json_object_get(story, "gain_on_first");
    g_autofree char *to_first = answer_relation(on_first);
    if (on_first)
        strings_addf(sentences,
                     "Over all workloads: %s %s, the first compiler's baseline (%.3f-%.3f).",
                     to_first, json_text(on_first, "against"), json_figure(on_first, "low"),
                     json_figure(on_first, "high"));
    JSON_FOR_EACH(workload, view_list(view, "workloads"))
        JSON_FOR_EACH(row, view_list(view, "winners")) {
            if (!g_str_equal(json_text(row, "workload"), json_text(workload, "name")))
                continue;
            g_autofree char *there = answer_relation(row);
            strings_addf(sentences, "%s%s: %s %s.", json_text(row, "workload"),
                         is_held_out(view, workload) ? " (not trained on)" : "", there,
                         json_text(row, "baseline"));
        }
}

Strings *tune_answer(const View *view)
{
    Strings *sentences = strings_new();
    const json_t *contender = json_object_get(story_of(view), "contender");
    if (*json_text(story_of(view), "winner")) {
        answer_with_winner(view, sentences);
        return sentences;
    }
    strings_addf(sentences, "Nothing won, so the baseline, %s, is delivered.",
                 json_text(json_object_get(view->report, "delivered"), "variant"));
    if (contender)
        strings_addf(sentences, "The best candidate, %s, on fresh runs: %s.",
                     json_text(contender, "variant"), json_text(contender, "reason"));
    else
        strings_add(sentences, "Every candidate failed; the warnings say why.");
    return sentences;
}

static void chart_steps(const json_t *steps, Document *document)
{
    Chart *chart = document_add_chart(document, CHART_RATIOS, "Each step on each workload",
                                      "ratio to the build before it", NULL);
    JSON_FOR_EACH(step, steps) {
        const char *workload;
        const json_t *row;
        json_object_foreach(json_object_get(step, "workloads"), workload, row)
            chart_add(chart, (Point){json_text(step, "change"), workload, 0,
                                     json_figure(row, "ratio"), json_figure(row, "low"),
                                     json_figure(row, "high"), json_text(row, "verdict")});
    }
    document_last_for_page(document);
}

void section_steps(const View *view, Document *document)
{
    const json_t *steps = json_object_get(story_of(view), "steps");
    const json_t *recipe = json_object_get(story_of(view), "recipe");
    if (json_array_size(steps) == 0)
        return;
    document_add(document, BLOCK_HEADING, "What each step added");
    Block *table =
        document_add_table(document, "lrrl", WORDS("step", "ratio", "95% interval", "verdict"));
    JSON_FOR_EACH(step, steps) {
        Strings *cells = table_add_row(table);
        strings_add(cells, json_text(step, "change"));
        cells_add_estimate(cells, step);
        table_mark(table, json_text(step, "verdict"));
    }
    chart_steps(steps, document);
    document_add(document, BLOCK_PARAGRAPH,
                 "Each is against the build before it, over all workloads. %s is the recipe. With "
                 "plain 'meson setup' it %s the winner's programs byte for byte.",
                 json_text(recipe, "file"),
                 json_is_true(json_object_get(recipe, "reproduces")) ? "gave" : "did NOT give");
}

static void add_candidate(const json_t *row, Block *table)
{
    Strings *cells = table_add_row(table);
    strings_add(cells, json_text(row, "variant"));
    if (json_object_get(row, "ratio")) {
        cells_add_estimate(cells, row);
        g_ptr_array_set_size(cells, (gint)cells->len - 1);
    } else {
        strings_add_all(cells, WORDS("", ""));
    }
    strings_add(cells, json_text(row, "outcome"));
}

void section_search(const View *view, Document *document)
{
    const json_t *story = story_of(view);
    if (!story)
        return;
    document_add(document, BLOCK_HEADING, "The search");
    document_add(document, BLOCK_PARAGRAPH,
                 "It took %.0f s of %g. Each ratio is to the build that the candidate was made "
                 "from. These runs did the choosing, so they flatter those that were kept.",
                 json_figure(story, "seconds"), json_figure(story, "budget"));
    Block *table = document_add_table(document, "lrrl",
                                      WORDS("candidate", "ratio", "95% interval", "outcome"));
    JSON_FOR_EACH(row, json_object_get(story, "candidates"))
        add_candidate(row, table);
    JSON_FOR_EACH(row, json_object_get(story, "candidates"))
        if (g_str_equal(json_text(row, "outcome"), "loses"))
            document_add(document, BLOCK_ITEM, "%s is %s.", json_text(row, "variant"),
                         json_text(row, "reason"));
    JSON_FOR_EACH(row, json_object_get(story, "skipped"))
        document_add(document, BLOCK_ITEM, "Not tried: %s with %s: %s.", json_text(row, "change"),
                     json_text(row, "compiler"), json_text(row, "reason"));
}
