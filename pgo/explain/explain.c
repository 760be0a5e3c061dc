/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/explain.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "explain/emitted.h"
#include "explain/perf.h"

#define HOT_FUNCTION_SHARE 0.1
#define GUESSED_RECORDING_SECONDS 4.0

/* Returns the hot ones. */
static const GPtrArray *add_sites(Builds *builds, Report *report)
{
    g_autoptr(GError) cause = NULL;
    GPtrArray *hot = kept_list();
    report->sites = builds_sites(builds, &cause);
    if (!report->sites && interrupt_check(NULL))
        warn("the report has no copy sites: %s", cause->message);
    if (report->sites)
        FOR_EACH(Site *, site, report->sites)
            if (site->hot)
                g_ptr_array_add(hot, site);
    return hot;
}

void explain_expect(const Project *project)
{
    if (project->explain)
        progress_expect("explain", 1, GUESSED_RECORDING_SECONDS + project->perf_for);
}

gboolean explain_run(const Workspace *workspace, Builds *builds, const Lineup *lineup,
                     Report *report, GError **error)
{
    progress_revise("explain", 1, 1); /* recording and perf announce themselves */
    const GPtrArray *hot_sites = add_sites(builds, report);
    GPtrArray *usable = kept_list();
    FOR_EACH(const Variant *, variant, lineup->all)
        if (builds_usable(builds, variant))
            g_ptr_array_add(usable, (void *)builds_usable(builds, variant));
    progress_begin("explain", "the machine code");
    GPtrArray *functions = emitted_add(hot_sites, usable, workspace->project->folder);
    progress_end("explain");
    if (!interrupt_check(error))
        return FALSE;
    perf_add(workspace, builds, lineup, hot_sites, report);
    /* A function may be hot without copying. */
    FOR_EACH(const PerfFacts *, row, report->perf)
        if (row->time)
            FOR_EACH(const FunctionShare *, function, row->time->functions)
                if (*function->program && function->share >= HOT_FUNCTION_SHARE)
                    hot_functions_add(functions, function->program, function->name);
    report->code = hot_functions_measure(usable, functions);
    return interrupt_check(error);
}
