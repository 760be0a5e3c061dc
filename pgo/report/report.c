/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/report.h"

#include "base/files.h"
#include "report/answer.h"
#include "report/csv.h"
#include "report/sections.h"
#include "report/side_by_side.h"

#include <string.h>

static const struct {
    void (*add)(const View *, Document *);
    gboolean in_summary;
} SECTIONS[] = {
    {section_answer, TRUE},    {section_profiles, TRUE}, {section_four_ways, TRUE},
    {section_compilers, TRUE}, {section_settings, TRUE}, {section_steps, TRUE},
    {section_delivered, TRUE}, {section_peers, TRUE},    {section_warnings, FALSE},
    {section_studies, FALSE},  {section_search, FALSE},  {section_split, FALSE},
    {section_transfer, FALSE}, {section_sites, FALSE},   {section_code, FALSE},
    {section_perf, FALSE},     {section_results, FALSE}, {section_set_up, FALSE},
};

static const struct {
    const char *file;
    char *(*set)(const Document *);
} FORMATS[] = {
    {"report.txt", document_to_text},
    {"report.md", document_to_markdown},
    {"report.html", document_to_html},
};

static const struct {
    const char *file;
    char *(*make)(const json_t *);
} SHEETS[] = {
    {"report.csv", csv_of_ratios},
    {"sites.csv", csv_of_sites},
    {"code.csv", csv_of_code},
    {"perf.csv", csv_of_perf},
};

static Document *compose(const json_t *report, gboolean summary_only)
{
    g_autoptr(View) view = view_new(report);
    Document *document = document_new();
    for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if (SECTIONS[i].in_summary || !summary_only)
            SECTIONS[i].add(view, document);
    return document;
}

gboolean report_render(const json_t *report, const char *folder, GError **error)
{
    g_autoptr(Document) document = compose(report, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_autofree char *path = path_join(folder, FORMATS[i].file);
        g_autofree char *text = FORMATS[i].set(document);
        if (!file_write(path, text, -1, error))
            return FALSE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(SHEETS); i++) {
        g_autofree char *path = path_join(folder, SHEETS[i].file);
        g_autofree char *text = SHEETS[i].make(report);
        if (!file_write(path, text, -1, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_csv(const char *format)
{
    return g_ascii_strcasecmp(format, "csv") == 0;
}

/* Takes the document over. */
static char *set_as(Document *document, const char *format, GError **error)
{
    g_autoptr(Document) owned = document;
    for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (g_ascii_strcasecmp(format, strchr(FORMATS[i].file, '.') + 1) == 0)
            return FORMATS[i].set(owned);
    (void)fail_usage(error, "unknown format '%s'; the formats are: txt, md, html, csv", format);
    return NULL;
}

char *report_as(const json_t *report, const char *format, GError **error)
{
    return is_csv(format) ? csv_of_ratios(report) : set_as(compose(report, FALSE), format, error);
}

char *reports_as(const json_t *reports, const char *format, GError **error)
{
    return is_csv(format) ? csv_of_reports(reports)
                          : set_as(several_compose(reports), format, error);
}

char *report_sites_as(const json_t *report, const char *format, GError **error)
{
    if (is_csv(format))
        return csv_of_sites(report);
    g_autoptr(View) view = view_new(report);
    Document *document = document_new();
    section_all_sites(view, document);
    return set_as(document, format, error);
}

gboolean report_write(json_t *record, const char *folder, GError **error)
{
    g_autoptr(View) view = view_new(record);
    g_autoptr(Strings) answer =
        json_object_get(record, "tune") ? tune_answer(view) : answer_from(view);
    if (json_array_size(json_object_get(record, "answer")) == 0)
        json_object_set_new(record, "answer", strings_to_json(answer));
    g_autofree char *path = path_join(folder, "report.json");
    return file_write_json(path, record, error) && report_render(record, folder, error);
}

json_t *report_read(const char *path, GError **error)
{
    if (!path_is_file(path)) {
        (void)fail(error, "there is no report at %s; 'pktpgo run' makes one", path);
        return NULL;
    }
    g_autoptr(json_t) report = file_read_json(path, error);
    if (!report)
        return NULL;
    const double format = json_figure(report, "format");
    if (format > REPORT_FORMAT)
        (void)fail(error, "%s has format %g, and this pktpgo reads up to %d; upgrade pktpgo", path,
                   format, REPORT_FORMAT);
    else if (format < 1 || !json_is_array(json_object_get(report, "variants")))
        (void)fail(error, "%s is not a pktpgo report; give a report.json", path);
    else
        return g_steal_pointer(&report);
    return NULL;
}

char *report_summary(const json_t *report)
{
    g_autoptr(Document) document = compose(report, TRUE);
    return document_to_text(document);
}
