/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo upstream: drafts of reports for GCC and LLVM. */
#include "commands/upstream/upstream.h"

#include "base/console.h"
#include "base/files.h"
#include "commands/commands.h"
#include "commands/explain_last_run.h"
#include "commands/upstream/question.h"
#include "commands/upstream/summary.h"
#include "report/report.h"

#include <stdio.h>

static gboolean check_probes(const Strings *names, GError **error)
{
    g_autoptr(Strings) known = strings_new();
    for (const Probe *probe = PROBES; probe->name; probe++)
        strings_add(known, probe->name);
    g_autofree char *list = strings_join(known, ", ");
    FOR_EACH(const char *, name, names)
        if (!probe_named(name))
            return fail_usage(error, "unknown probe '%s'; choose from %s", name, list);
    return TRUE;
}

/* The probes need no run, so a report that is absent or damaged does not stop them. */
static const Report *read_run(const Out *out)
{
    g_autofree char *path = out_path(out, "report/report.json");
    g_autoptr(GError) error = NULL;
    const Report *report = path_is_file(path) ? report_read(path, &error) : NULL;
    if (error)
        warn("the run's sites are left out: %s", error->message);
    else if (!report || !report->sites || report->sites->len == 0)
        note("%s holds no run with copy sites, so there are only the standard probes; "
             "'pktpgo run' records the sites",
             path_shown(out->path));
    return report;
}

static gboolean has_results(const UpstreamRecord *record)
{
    FOR_EACH(const ProbeRecord *, probe, record->probes)
        FOR_EACH(const ResultRecord *, result, probe->results)
            if (result->outcome == OUTCOME_SHOWS || result->outcome == OUTCOME_ABSENT)
                return TRUE;
    return FALSE;
}

gboolean command_upstream(Arguments *arguments, GError **error)
{
    const Entry *chosen = section_find(arguments->request->project, "cc");
    g_autoptr(Strings) compilers = strings_new();
    g_autoptr(Strings) probes = strings_new();
    strings_add_split(compilers, chosen ? chosen->value : "all", ",");
    strings_add_split(probes, arguments_value(arguments, "probe", ""), ",");
    g_autoptr(Out) out = check_probes(probes, error) && explain_last_run(arguments, error)
                             ? out_open(arguments_value(arguments, "out", DEFAULT_OUT), error)
                             : NULL;
    if (!out)
        return FALSE;
    const UpstreamRequest request = {compilers, probes, read_run(out),
                                     .times = !arguments_value(arguments, "no-timing", NULL)};
    const UpstreamRecord *record = upstream_run(&request, out, error);
    if (!record)
        return FALSE;
    Document *summary = summary_document(record);
    g_autofree char *text = document_to_text(summary);
    g_autofree char *folder = out_path(out, "upstream");
    printf("%s\nThe drafts are in %s.\n", text, path_shown(folder));
    return has_results(record) ||
           fail(error, "could not test anything; 'pktpgo doctor' lists the compilers that are "
                       "ready, and --probe must name one that applies to them");
}
