/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/side_by_side.h"

#include "report/cells.h"
#include "report/view.h"

#include <string.h>

static char *describe(const json_t *report)
{
    g_autoptr(Strings) parts = strings_new();
    JSON_FOR_EACH(compiler, json_object_get(report, "compilers"))
        strings_addf(parts, "%s %s", json_text(compiler, "name"), json_text(compiler, "version"));
    g_autofree char *compilers = strings_join(parts, ", ");
    const json_t *project = json_object_get(report, "project");
    return g_strdup_printf("%s; %s; %s, source %.8s; %s",
                           json_text(json_object_get(report, "machine"), "cpu"), compilers,
                           json_text(project, "name"), json_text(project, "source"),
                           json_text(report, "date"));
}

/* A compiler goes by its family if no report has two of that family, so that gcc-12 on one machine
 * meets gcc-13 on another. Returns the set of the other families. */
static json_t *ambiguous_families(const json_t *reports)
{
    json_t *ambiguous = json_object(), *report;
    const char *name;
    json_object_foreach((json_t *)reports, name, report) {
        g_autoptr(Strings) seen = strings_new();
        JSON_FOR_EACH(compiler, json_object_get(report, "compilers")) {
            if (strings_contain(seen, json_text(compiler, "family")))
                json_object_set_new(ambiguous, json_text(compiler, "family"), json_true());
            strings_add(seen, json_text(compiler, "family"));
        }
    }
    return ambiguous;
}

static char *common_name(const View *view, const char *id, const json_t *ambiguous)
{
    const json_t *variant = view_variant(view, id);
    const char *family = json_text(variant, "family"), *compiler = json_text(variant, "compiler");
    if (!*family || json_object_get(ambiguous, family) || !g_str_has_prefix(id, compiler))
        return g_strdup(id);
    return g_strconcat(family, id + strlen(compiler), NULL);
}

static json_t *member_made(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* Fills {WORKLOAD: {VARIANT: {LABEL: row}}}. */
static void add_results(const json_t *report, const char *label, const json_t *ambiguous,
                        json_t *grid)
{
    g_autoptr(View) view = view_new(report);
    JSON_FOR_EACH(row, view_list(view, "results")) {
        g_autofree char *name = common_name(view, json_text(row, "variant"), ambiguous);
        if (!g_str_equal(json_text(row, "variant"), json_text(row, "baseline")))
            json_object_set(member_made(member_made(grid, json_text(row, "workload")), name), label,
                            row);
    }
}

static void add_workload(const char *workload, json_t *variants, const Strings *header,
                         Document *document)
{
    document_add(document, BLOCK_HEADING, "%s", workload);
    Block *table = document_add_figures(document, header, 1);
    Chart *chart = document_add_chart(document, CHART_RATIOS, "Against the baseline", NULL,
                                      "with 95% intervals");
    document_last_for_page(document);
    const char *name;
    json_t *rows;
    json_object_foreach(variants, name, rows) {
        strings_add(table_add_row(table), name);
        for (guint i = 1; i < header->len; i++) {
            const json_t *row = json_object_get(rows, header->pdata[i]);
            table_add_estimate(table, row);
            if (row)
                chart_add(chart, point_of_row(name, header->pdata[i], row));
        }
    }
}

Document *several_compose(const json_t *reports)
{
    Document *document = document_new();
    document_add(document, BLOCK_TITLE, "pktpgo: reports side by side");
    document_add(
        document, BLOCK_PARAGRAPH,
        "Each ratio is against the baseline of its own report, with its 95%% interval. + is "
        "faster, - slower, = within 2%%, ? unclear.");
    g_autoptr(json_t) ambiguous = ambiguous_families(reports);
    g_autoptr(json_t) grid = json_object();
    g_autoptr(Strings) header = strings_new();
    strings_add(header, "variant");
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)reports, name, member) {
        strings_addf(header, "report %u", header->len);
        const char *label = header->pdata[header->len - 1];
        g_autofree char *description = describe(member);
        document_add(
            document, BLOCK_ITEM, "%s is %s: %s%s", label, name, description,
            json_array_size(json_object_get(member, "results")) ? "" : ". It measured nothing.");
        add_results(member, label, ambiguous, grid);
    }
    json_object_foreach(grid, name, member)
        add_workload(name, member, header, document);
    return document;
}
