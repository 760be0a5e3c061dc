/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections that hold what was measured. */
#include "report/sections.h"

#include <math.h>

static void add_value(Strings *cells, double value)
{
    strings_addf(cells, fabs(value) >= 1e4 && fabs(value) < 1e12 ? "%.0f" : "%#.4g", value);
}

void section_answer(const View *view, Document *document)
{
    document_add(document, BLOCK_TITLE, "pktpgo: %s",
                 json_text(json_object_get(view->report, "project"), "name"));
    g_autoptr(Strings) sentences = strings_from_json(view_list(view, "answer"));
    FOR_EACH(const char *, sentence, sentences) {
        document_add(document, sentence_index ? BLOCK_ITEM : BLOCK_PARAGRAPH, "%s", sentence);
        if (sentence_index == 0 && !view_list(view, "tune"))
            overview_add(view, document);
    }
}

static Block *add_four_ways_header(Document *document, const Strings *copies)
{
    g_autoptr(Strings) header = strings_new();
    strings_add_all(header, WORDS("workload", "compiler"));
    FOR_EACH(const char *, copy, copies) {
        if (!g_str_equal(copy, "rte"))
            strings_add(header, copy);
        strings_addf(header, "%s+PGO", copy);
    }
    return document_add_figures(document, header, 2);
}

void section_four_ways(const View *view, Document *document)
{
    const Strings *copies = view->copies;
    if (copies->len < 2 || view_list(view, "tune") ||
        json_array_size(view_list(view, "results")) == 0)
        return;
    document_add(document, BLOCK_HEADING, "Against rte_memcpy without a profile");
    Block *table = add_four_ways_header(document, copies);
    JSON_FOR_EACH(workload, view_list(view, "workloads"))
        JSON_FOR_EACH(compiler, view_list(view, "compilers")) {
            const char *name = json_text(workload, "name"), *cc = json_text(compiler, "name");
            if (!view_result(view, name, view_variant_with(view, cc, "rte", "")))
                continue;
            strings_add_all(table_add_row(table), WORDS(name, cc));
            FOR_EACH(const char *, copy, copies) {
                if (!g_str_equal(copy, "rte"))
                    table_add_ratio(table,
                                    view_result(view, name, view_variant_with(view, cc, copy, "")));
                table_add_ratio(table, view_result(view, name, view_tuned(view, cc, copy, name)));
            }
        }
    document_add(document, BLOCK_PARAGRAPH,
                 "cc is plain memcpy. + is faster, - slower, = within 2%%, ? unclear. PGO is with "
                 "the workload's own profile, or with the mix of all workloads if it has none.");
}

static void add_winners(const View *view, Document *document, const char *scope)
{
    Block *table = document_add_table(
        document, "llrrl", WORDS("workload", "variant", "ratio", "95% interval", "verdict"));
    JSON_FOR_EACH(row, view_list(view, "winners")) {
        if (!g_str_equal(json_text(row, "scope"), scope))
            continue;
        Strings *cells = table_add_row(table);
        strings_add_all(cells, WORDS(json_text(row, "workload"), json_text(row, "variant")));
        cells_add_estimate(cells, row);
    }
}

void section_delivered(const View *view, Document *document)
{
    const json_t *delivered = json_object_get(view->report, "delivered");
    if (!delivered)
        return;
    const char *id = json_text(delivered, "variant");
    const json_t *variant = view_variant(view, id);
    const gboolean measured = json_array_size(view_list(view, "winners")) > 0;
    document_add(document, BLOCK_HEADING, "Delivered");
    document_add(
        document, BLOCK_PARAGRAPH, "bin/ holds %s%s%s", id,
        *json_text(variant, "profile") ? "." : ", which has no profile: no tuned build was better.",
        measured ? " Against its baseline, on runs that played no part in choosing it, so the "
                   "figures can differ from others here:"
                 : "");
    if (measured)
        add_winners(view, document, "all");
    if (json_object_size(json_object_get(delivered, "workloads")) < 2)
        return;
    document_add(document, BLOCK_PARAGRAPH,
                 "bin/WORKLOAD/ holds the build that did best on that workload alone, which need "
                 "not be a gain:");
    add_winners(view, document, "workload");
}

void section_peers(const View *view, Document *document)
{
    if (json_array_size(view_list(view, "peers")) == 0)
        return;
    document_add(document, BLOCK_HEADING, "The delivered build against its peers");
    Block *table = document_add_table(
        document, "llrrrr", WORDS("workload", "peer", "ours", "theirs", "ratio", "95% interval"));
    g_autoptr(Strings) notes = strings_new();
    JSON_FOR_EACH(row, view_list(view, "peers")) {
        Strings *cells = table_add_row(table);
        strings_add_all(cells, WORDS(json_text(row, "workload"), json_text(row, "peer")));
        add_value(cells, json_figure(row, "value"));
        add_value(cells, json_figure(row, "peer_value"));
        cells_add_estimate(cells, row);
        g_ptr_array_set_size(cells, (gint)cells->len - 1);
        g_autofree char *note = g_strdup_printf("%s%s%s: %s", json_text(row, "peer"),
                                                *json_text(row, "unit") ? ", in " : "",
                                                json_text(row, "unit"), json_text(row, "note"));
        if (*json_text(row, "note"))
            strings_add_new(notes, note);
    }
    FOR_EACH(const char *, note, notes)
        document_add(document, BLOCK_ITEM, "%s", note);
}

static void add_controls(const View *view, const char *workload, Block *table)
{
    JSON_FOR_EACH(control, view_list(view, "controls")) {
        if (!g_str_equal(json_text(control, "workload"), workload))
            continue;
        Strings *cells = table_add_row(table);
        strings_addf(cells, "%s again", json_text(control, "variant"));
        strings_add(cells, "");
        cells_add_estimate(cells, control);
        g_ptr_array_set_size(cells, (gint)cells->len - 1);
        strings_add(cells, "control");
    }
}

static void add_workload_results(const View *view, const json_t *workload, Document *document)
{
    const char *name = json_text(workload, "name"), *unit = json_text(workload, "unit");
    Block *table = NULL;
    JSON_FOR_EACH(variant, view_list(view, "variants")) {
        const json_t *row = view_result(view, name, variant);
        if (!row)
            continue;
        if (!table) {
            document_add(document, BLOCK_HEADING, "Every variant on %s", name);
            const char *description = json_text(workload, "description");
            document_add(document, BLOCK_PARAGRAPH,
                         "%s%s%g launches; a %s figure is better, and so is a ratio above 1.",
                         description, *description ? ". " : "", json_figure(row, "launches"),
                         g_str_equal(json_text(workload, "better"), "lower") ? "lower" : "higher");
            if (*json_text(row, "note"))
                document_add(document, BLOCK_PARAGRAPH, "Its program says: %s",
                             json_text(row, "note"));
            table = document_add_table(
                document, "lrrrl",
                WORDS("variant", *unit ? unit : "figure", "ratio", "95% interval", "verdict"));
        }
        Strings *cells = table_add_row(table);
        strings_add(cells, json_text(row, "variant"));
        add_value(cells, json_figure(row, "value"));
        if (g_str_equal(json_text(row, "variant"), json_text(row, "baseline")))
            strings_add_all(cells, WORDS("", "", "baseline"));
        else
            cells_add_estimate(cells, row);
    }
    if (table)
        add_controls(view, name, table);
}

void section_results(const View *view, Document *document)
{
    JSON_FOR_EACH(workload, view_list(view, "workloads"))
        add_workload_results(view, workload, document);
}
