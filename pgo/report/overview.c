/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections that set the measured ratios against each other. */
#include "report/answer.h"
#include "report/sections.h"

enum {
    MOST_TILES = 12
};

static void add_tile(const View *view, const char *workload, const char *compiler, Block *tiles)
{
    const json_t *tuned = view_tuned(view, compiler, answer_copy(view), workload);
    const json_t *row = view_result(view, workload, tuned);
    const json_t *copy = view_comparison(view, workload, tuned, "copy");
    if (!row)
        return;
    Strings *parts = table_add_row(tiles);
    strings_add(parts, json_text(row, "verdict"));
    strings_addf(parts, "%s, %s", workload, compiler);
    strings_addf(parts, "%+.1f%%", row_percent(row, "ratio"));
    strings_addf(parts, "%s (%+.1f to %+.1f%%)", json_text(row, "verdict"), row_percent(row, "low"),
                 row_percent(row, "high"));
    const json_t *profile =
        view_result(view, workload, view_tuned(view, compiler, "rte", workload));
    if (copy && profile)
        strings_addf(parts, "PGO %+.1f%%, the copy %+.1f%%", row_percent(profile, "ratio"),
                     row_percent(copy, "ratio"));
}

static void add_bar(Chart *chart, const char *series, const json_t *variant, const json_t *row)
{
    const char *copy = json_text(variant, "copy");
    g_autofree char *label = g_strconcat(*copy ? copy_in_words(copy) : "the build",
                                         *json_text(variant, "profile") ? " + PGO" : "", NULL);
    if (row && !g_str_equal(json_text(row, "variant"), json_text(row, "baseline")))
        chart_add(chart, point_of_row(series, label, row));
}

static void add_bars(const View *view, const char *workload, const char *compiler,
                     const Strings *copies, Chart *chart)
{
    g_autofree char *series = g_strdup_printf("%s, %s", workload, compiler);
    FOR_EACH(const char *, copy, copies) {
        const json_t *plain = view_variant_with(view, compiler, copy, "");
        const json_t *tuned = view_tuned(view, compiler, copy, workload);
        add_bar(chart, series, plain, view_result(view, workload, plain));
        add_bar(chart, series, tuned, view_result(view, workload, tuned));
    }
}

void overview_add(const View *view, Document *document)
{
    /* A study leads with its answers, not with the one case by which its builds are ranked. */
    if (json_array_size(view_list(view, "studies")) ==
        json_array_size(view_list(view, "workloads")))
        return;
    const Strings *copies = view->copies;
    Block *tiles = document_add(document, BLOCK_TILES, "%s", "");
    Chart *chart =
        document_add_chart(document, CHART_RATIOS, "Speed against each compiler's baseline", NULL,
                           "with 95% intervals; above 1 is faster");
    document_last_for_page(document);
    JSON_FOR_EACH(workload, view_list(view, "workloads"))
        JSON_FOR_EACH(compiler, view_list(view, "compilers")) {
            add_tile(view, json_text(workload, "name"), json_text(compiler, "name"), tiles);
            add_bars(view, json_text(workload, "name"), json_text(compiler, "name"), copies, chart);
        }
    if (tiles->rows->len > MOST_TILES)
        g_ptr_array_set_size(tiles->rows, 0);
    if (chart->points->len == 0)
        g_ptr_array_set_size(document, (gint)document->len - 2);
}

void section_split(const View *view, Document *document)
{
    const char *copy = answer_copy(view), *routine = copy_in_words(copy);
    const guint start = document->len;
    document_add(document, BLOCK_HEADING, "What PGO gives, and what the copy gives");
    document_add(document, BLOCK_PARAGRAPH,
                 "Each figure compares two builds that differ in one thing: the profile, or %s in "
                 "place of rte_memcpy.",
                 routine);
    g_autofree char *on_copy = g_strconcat("PGO on ", routine, NULL);
    Block *table = document_add_table(
        document, "lrrrr",
        WORDS("", "PGO on rte_memcpy", on_copy, "the copy, without PGO", "the copy, with PGO"));
    JSON_FOR_EACH(workload, view_list(view, "workloads"))
        JSON_FOR_EACH(compiler, view_list(view, "compilers")) {
            const char *name = json_text(workload, "name"), *cc = json_text(compiler, "name");
            const json_t *tuned = view_tuned(view, cc, copy, name);
            if (!view_comparison(view, name, tuned, "copy"))
                continue;
            strings_addf(table_add_row(table), "%s, %s", name, cc);
            table_add_estimate(
                table, view_comparison(view, name, view_tuned(view, cc, "rte", name), "profile"));
            table_add_estimate(table, view_comparison(view, name, tuned, "profile"));
            table_add_estimate(
                table, view_comparison(view, name, view_variant_with(view, cc, copy, ""), "copy"));
            table_add_estimate(table, view_comparison(view, name, tuned, "copy"));
        }
    if (table->rows->len == 1)
        g_ptr_array_set_size(document, (gint)start);
}

static void add_matrix(const View *view, const char *compiler, const char *copy,
                       const Strings *workloads, Document *document)
{
    g_autoptr(Strings) header = strings_new();
    strings_addf(header, "%s%s%s, trained on", compiler, *copy ? " " : "", copy);
    strings_add_all(header, strings_vector(workloads));
    Block *table = document_add_figures(document, header, 1);
    g_autoptr(Strings) profiles = strings_from_json(view_list(view, "profiles"));
    FOR_EACH(const char *, profile, profiles) {
        strings_add(table_add_row(table), profile);
        FOR_EACH(const char *, workload, workloads)
            table_add_ratio(table, view_comparison(view, workload,
                                                   view_variant_with(view, compiler, copy, profile),
                                                   "profile"));
    }
}

void section_transfer(const View *view, Document *document)
{
    const Strings *workloads = view->measured;
    if (workloads->len < 2 || json_array_size(view_list(view, "profiles")) < 2 ||
        view_list(view, "tune"))
        return;
    document_add(document, BLOCK_HEADING, "Trained on one workload, measured on another");
    document_add(document, BLOCK_PARAGRAPH,
                 "Each figure is against the same build without a profile. A - marks a profile "
                 "that harms that traffic.");
    const char *subject = answer_copy(view);
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        add_matrix(view, json_text(compiler, "name"), subject, workloads, document);
    const Strings *copies = view->copies;
    Document *others =
        copies->len > 1 ? document_add_details(document, "The other copy modes") : NULL;
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        FOR_EACH(const char *, copy, copies)
            if (others && !g_str_equal(copy, subject))
                add_matrix(view, json_text(compiler, "name"), copy, workloads, others);
}

/* Returns the compiler that it was compared with, or NULL. */
static const char *add_pair(const View *view, const char *workload, const char *compiler,
                            const char *copy, const char *effect, Block *table)
{
    const json_t *plain =
        view_comparison(view, workload, view_variant_with(view, compiler, copy, ""), effect);
    const json_t *tuned =
        view_comparison(view, workload, view_tuned(view, compiler, copy, workload), effect);
    if (!plain && !tuned)
        return NULL;
    strings_add_all(table_add_row(table), WORDS(workload, copy));
    table_add_estimate(table, plain);
    table_add_estimate(table, tuned);
    return json_text(view_variant(view, json_text(plain ? plain : tuned, "against")), "compiler");
}

static void add_duel(const View *view, const char *compiler, const char *effect, Document *document)
{
    const Strings *copies = view->copies;
    const Strings *workloads = view->measured;
    Block *title = document_add(document, BLOCK_SUBHEADING, "%s", "");
    Block *table =
        document_add_table(document, "llrr", WORDS("workload", "copy", "without PGO", "with PGO"));
    const char *rival = NULL;
    FOR_EACH(const char *, workload, workloads)
        FOR_EACH(const char *, copy, copies) {
            const char *against = add_pair(view, workload, compiler, copy, effect, table);
            rival = against ? against : rival;
        }
    g_free(title->text);
    title->text = g_strdup_printf("%s against %s", compiler, rival ? rival : "");
    if (!rival)
        g_ptr_array_set_size(document, (gint)document->len - 2);
}

static void add_duels(const View *view, const char *heading, const char *const *effects,
                      Document *document)
{
    const guint start = document->len;
    document_add(document, BLOCK_HEADING, "%s", heading);
    document_add(
        document, BLOCK_PARAGRAPH,
        "Both builds of a pair ran in the same race. Above 1, the first one named is faster.");
    for (const char *const *effect = effects; *effect; effect++)
        JSON_FOR_EACH(compiler, view_list(view, "compilers"))
            add_duel(view, json_text(compiler, "name"), *effect, document);
    if (document->len == start + 2)
        g_ptr_array_set_size(document, (gint)start);
}

void section_compilers(const View *view, Document *document)
{
    add_duels(view, "Compilers side by side", WORDS("compiler", "version"), document);
}

void section_settings(const View *view, Document *document)
{
    add_duels(view, "Settings side by side", WORDS("setting"), document);
}
