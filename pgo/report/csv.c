/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/csv.h"

#include "sites/counts.h"

#include <string.h>

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static void add_text(GString *out, const char *text)
{
    const char first = text[strspn(text, " ")];
    const gboolean is_formula = first && strchr("=+-@\t\r\n", first);
    const gboolean needs_quotes = is_formula || strpbrk(text, ",;\"\t\r\n");
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, needs_quotes ? "\"%s%s\"" : "%s%s", is_formula ? "'" : "",
                           cell->str);
}

static void add_value(GString *out, const json_t *value)
{
    if (json_is_string(value))
        add_text(out, json_string_value(value));
    else if (json_is_integer(value))
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        g_string_append_printf(out, "%.10g", json_real_value(value));
}

typedef struct {
    GString *out;
    const char *const *columns;
} Sheet;

static Sheet sheet_new(const char *const *columns)
{
    g_autofree char *header = g_strjoinv(",", (char **)columns);
    return (Sheet){g_string_append(g_string_new(header), "\r\n"), columns};
}

/* Takes extra over, whose members go before the row's. It may be NULL. */
static void add_row(Sheet sheet, const json_t *row, json_t *extra)
{
    for (const char *const *column = sheet.columns; *column; column++) {
        const json_t *value = json_object_get(extra, *column);
        add_value(sheet.out, value ? value : json_object_get(row, *column));
        g_string_append(sheet.out, column[1] ? "," : "\r\n");
    }
    json_decref(extra);
}

static const char *const RATIO_COLUMNS[] = {"report",  "kind",  "workload", "variant",
                                            "against", "value", "unit",     "ratio",
                                            "low",     "high",  "verdict",  NULL};

static void add_ratios(Sheet sheet, const char *name, const json_t *report)
{
    static const struct {
        const char *list, *kind, *against;
    } LISTS[] = {{"results", "result", "baseline"},
                 {"comparisons", NULL, "against"},
                 {"controls", "control", "variant"},
                 {"winners", "winner", "baseline"},
                 {"peers", "peer", "peer"}};
    for (gsize i = 0; i < G_N_ELEMENTS(LISTS); i++)
        JSON_FOR_EACH(row, json_object_get(report, LISTS[i].list))
            add_row(sheet, row,
                    json_pack("{ss ss ss}", "report", name, "kind",
                              LISTS[i].kind ? LISTS[i].kind : json_text(row, "effect"), "against",
                              json_text(row, LISTS[i].against)));
}

char *csv_of_ratios(const json_t *report)
{
    const Sheet sheet = sheet_new(RATIO_COLUMNS + 1);
    add_ratios(sheet, "", report);
    return g_string_free(sheet.out, FALSE);
}

char *csv_of_reports(const json_t *reports)
{
    const Sheet sheet = sheet_new(RATIO_COLUMNS);
    const char *name;
    json_t *report;
    json_object_foreach((json_t *)reports, name, report)
        add_ratios(sheet, name, report);
    return g_string_free(sheet.out, FALSE);
}

char *csv_of_sites(const json_t *report)
{
    const Sheet sheet =
        sheet_new(WORDS("file", "line", "function", "routine", "cost_share", "source_alignment",
                        "destination_alignment", "size", "calls"));
    JSON_FOR_EACH(site, json_object_get(report, "sites")) {
        const int source = (int)counts_alignment(json_object_get(site, "source_offsets"));
        const int destination = (int)counts_alignment(json_object_get(site, "destination_offsets"));
        const char *size;
        json_t *calls;
        json_object_foreach(json_object_get(site, "sizes"), size, calls)
            add_row(sheet, site,
                    json_pack("{si si ss sO}", "source_alignment", source, "destination_alignment",
                              destination, "size", size, "calls", calls));
    }
    return g_string_free(sheet.out, FALSE);
}

char *csv_of_code(const json_t *report)
{
    const Sheet sheet = sheet_new(WORDS("variant", "program", "function", "hot", "cold"));
    JSON_FOR_EACH(row, json_object_get(report, "code"))
        add_row(sheet, row, NULL);
    return g_string_free(sheet.out, FALSE);
}

static void add_figure(Sheet sheet, const json_t *row, const char *kind, const char *name,
                       json_t *value, const char *per)
{
    if (json_is_number(value))
        add_row(sheet, row,
                json_pack("{ss ss sO ss}", "kind", kind, "name", name, "value", value, "per", per));
}

char *csv_of_perf(const json_t *report)
{
    const Sheet sheet = sheet_new(WORDS("workload", "variant", "kind", "name", "value", "per"));
    JSON_FOR_EACH(row, json_object_get(report, "perf")) {
        const json_t *time = json_object_get(row, "time");
        const char *name;
        json_t *value;
        for (const char *const *kind = WORDS("counters", "simulated"); *kind; kind++)
            json_object_foreach(json_object_get(row, *kind), name, value)
                add_figure(sheet, row, *kind, name, value,
                           json_text(json_object_get(row, *kind), "per"));
        JSON_FOR_EACH(function, json_object_get(time, "functions"))
            add_figure(sheet, row, "function_share", json_text(function, "name"),
                       json_object_get(function, "share"), "");
        json_object_foreach(json_object_get(time, "sites"), name, value)
            add_figure(sheet, row, "site_share", name, value, "");
    }
    return g_string_free(sheet.out, FALSE);
}
