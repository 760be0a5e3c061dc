/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/report.h"

#include "base/files.h"
#include "report/sections.h"

typedef struct {
    void (*add)(const View *, Document *);
    gboolean in_summary;
} Part;

static const Part SECTIONS[] = {
    {section_answer, TRUE},    {section_profiles, TRUE},
    {section_four_ways, TRUE}, {section_compilers, TRUE},
    {section_settings, TRUE},  {section_steps, TRUE},
    {section_delivered, TRUE}, {section_peers, TRUE},
    {section_warnings, FALSE}, {section_studies, FALSE},
    {section_search, FALSE},   {section_split, FALSE},
    {section_guides, FALSE},   {section_transfer, FALSE},
    {section_sites, FALSE},    {section_code, FALSE},
    {section_perf, FALSE},     {section_results, FALSE},
    {section_set_up, FALSE},   {0},
};
static const Part SECTIONS_OF_A_COMPARISON[] = {
    {section_title, FALSE},    {section_migration, TRUE},    {section_figures, TRUE},
    {section_warnings, FALSE}, {section_differences, FALSE}, {section_calls, FALSE},
    {section_results, FALSE},  {section_set_up, FALSE},      {0},
};

static const struct {
    const char *name;
    char *(*set)(const Document *);
} FORMATS[] = {{"txt", document_to_text}, {"md", document_to_markdown}, {"html", document_to_html}};

/* The report as it reads back, so that the sections meet no NULL that its producer left. */
static const Report *completed(const Report *report)
{
    g_autoptr(json_t) json = schema_write(&REPORT_SCHEMA, report);
    json_t *blanks =
        json_pack("{s{} s{} s[] s[] s[]}", "machine", "project", "code", "perf", "perf_notes");
    json_object_update_missing_new(json, blanks);
    return schema_read(&REPORT_SCHEMA, json);
}

static Document *compose(const Report *report, gboolean summary_only)
{
    const View *view = view_new(report);
    Document *document = document_new();
    for (const Part *part = report->compare ? SECTIONS_OF_A_COMPARISON : SECTIONS; part->add;
         part++)
        if (part->in_summary || !summary_only)
            part->add(view, document);
    return document;
}

/* Takes the text over. */
static gboolean write_in(const char *folder, const char *file, char *text, GError **error)
{
    g_autofree char *owned = text;
    return file_write(kept_path(folder, file), owned, -1, error);
}

gboolean report_render(const Report *report, const char *folder, GError **error)
{
    report = completed(report);
    const Document *document = compose(report, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (!write_in(folder, kept_printf("report.%s", FORMATS[i].name), FORMATS[i].set(document),
                      error))
            return FALSE;
    return write_in(folder, "report.csv", csv_of_ratios(report), error) &&
           write_in(folder, "sites.csv", csv_of_sites(report), error) &&
           write_in(folder, "code.csv", csv_of_code(report), error) &&
           write_in(folder, "perf.csv", csv_of_perf(report), error);
}

static gboolean is_csv(const char *format)
{
    return g_ascii_strcasecmp(format, "csv") == 0;
}

static char *set_as(const Document *document, const char *format, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (g_ascii_strcasecmp(format, FORMATS[i].name) == 0)
            return FORMATS[i].set(document);
    return null_after(
        fail_usage(error, "unknown format '%s'; the formats are: txt, md, html, csv", format));
}

char *report_as(const Report *report, const char *format, GError **error)
{
    report = completed(report);
    return is_csv(format) ? csv_of_ratios(report) : set_as(compose(report, FALSE), format, error);
}

char *reports_as(const GPtrArray *reports, const char *format, GError **error)
{
    return is_csv(format) ? csv_of_reports(reports) : set_as(side_by_side(reports), format, error);
}

char *report_sites_as(const Report *report, const char *format, GError **error)
{
    report = completed(report);
    if (is_csv(format))
        return csv_of_sites(report);
    Document *document = document_new();
    section_all_sites(view_new(report), document);
    return set_as(document, format, error);
}

gboolean report_write(Report *report, const char *folder, GError **error)
{
    if (!report->answer || report->answer->len == 0) {
        report->method = REPORT_METHOD;
        report->answer = answer_from(view_new(completed(report)));
    }
    report->format = REPORT_FORMAT;
    g_autofree char *path = path_join(folder, "report.json");
    g_autoptr(json_t) json = schema_write(&REPORT_SCHEMA, report);
    /* The file rounds the figures, and 'pktpgo report' must render the same from it. */
    const Report *stored = file_write_json(path, json, error) ? report_read(path, error) : NULL;
    return stored && report_render(stored, folder, error);
}

const Report *report_read(const char *path, GError **error)
{
    if (!path_is_file(path))
        return null_after(fail(error, "there is no report at %s; 'pktpgo run' makes one", path));
    g_autoptr(json_t) json = file_read_json(path, error);
    if (!json)
        return NULL;
    const double format = json_figure(json, "format");
    if (format > REPORT_FORMAT)
        (void)fail(error, "%s has format %g, and this pktpgo reads up to %d; upgrade pktpgo", path,
                   format, REPORT_FORMAT);
    else if (format < 1 || !json_is_array(json_object_get(json, "variants")))
        (void)fail(error, "%s is not a pktpgo report; give a report.json", path);
    else
        return schema_read(&REPORT_SCHEMA, json);
    return NULL;
}

char *report_summary(const Report *report)
{
    return document_to_text(compose(completed(report), TRUE));
}

char *report_figures(const Report *report)
{
    Document *document = document_new();
    section_figures(view_new(completed(report)), document);
    return document_to_text(document);
}
