/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo sites: the copy sites of the last run, or of a recording made now. */
#include "base/console.h"
#include "base/files.h"
#include "base/kept.h"
#include "commands/commands.h"
#include "commands/explain_last_run.h"
#include "commands/run_context.h"
#include "report/report.h"

#include <stdio.h>

static gboolean names_a_project(const Arguments *arguments)
{
    const Request *request = arguments->request;
    const Section *sections[] = {request->project, request->workload, request->training,
                                 request->chosen, request->options};
    guint given = arguments->operands->len;
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        given += sections[i]->entries->len;
    return given > 0 || arguments_value(arguments, "retrain", NULL);
}

static const Report *record_now(Arguments *arguments, GError **error)
{
    g_autoptr(Run) run = run_open(arguments, START_AGAIN, error);
    if (!run || !(run->report->sites = builds_sites(run->builds, error)) ||
        (!run_is_remembered(run->workspace.out->path) && !run_remember(run, error)))
        return NULL;
    progress_finish();
    return KEPT(Report, .sites = run->report->sites);
}

static const Report *find_sites(Arguments *arguments, GError **error)
{
    const char *out = arguments_value(arguments, "out", DEFAULT_OUT);
    const char *path = run_last_report(out);
    if (names_a_project(arguments))
        return record_now(arguments, error);
    if (!explain_last_run(arguments, error))
        return NULL;
    if (path_is_file(path) && !run_is_remembered_after(out, path)) {
        const Report *report = report_read(path, error);
        if (!report || report->sites)
            return report;
    }
    if (out_is_one(out))
        return record_now(arguments, error);
    return null_after(fail(
        error, "%s holds no run; use 'pktpgo run' first, or name a project or a workload", out));
}

static char *sites_as_json(const GPtrArray *sites)
{
    g_autoptr(json_t) json = schema_write_list(&SITE_SCHEMA, sites);
    return json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
}

gboolean command_sites(Arguments *arguments, GError **error)
{
    const Report *report = find_sites(arguments, error);
    if (!report)
        return FALSE;
    const gboolean as_json = arguments_value(arguments, "json", NULL) != NULL;
    const char *format = arguments_value(arguments, "format", "txt");
    g_autofree char *text =
        as_json ? sites_as_json(report->sites) : report_sites_as(report, format, error);
    if (text)
        printf(as_json ? "%s\n" : "%s", text);
    return text != NULL;
}
