/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/report.h"

#include "base/files.h"
#include "report/answer.h"
#include "report/sections.h"

static const struct {
    void (*add)(const View *, Document *);
    gboolean in_summary;
} SECTIONS[] = {
    {section_answer, TRUE},    {section_profiles, TRUE},  {section_four_ways, TRUE},
    {section_steps, TRUE},     {section_delivered, TRUE}, {section_peers, TRUE},
    {section_warnings, FALSE}, {section_studies, FALSE},  {section_search, FALSE},
    {section_results, FALSE},  {section_set_up, FALSE},
};

static const struct {
    const char *file;
    char *(*set)(const Document *);
} FORMATS[] = {
    {"report.txt", document_to_text},
    {"report.md", document_to_markdown},
    {"report.html", document_to_html},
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
    return TRUE;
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
