/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/explain.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "base/kept.h"
#include "explain/emitted.h"
#include "explain/footprint.h"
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

/* A function may be hot without copying. */
static void add_sampled(const TimeShares *time, GPtrArray *hot)
{
    FOR_EACH(const FunctionShare *, function, time->functions)
        if (*function->program && function->share >= HOT_FUNCTION_SHARE)
            hot_functions_add(hot, function->program, function->name);
}

void explain_expect(const Project *project)
{
    if (project->explain)
        progress_expect("explain", 1, GUESSED_RECORDING_SECONDS + project->perf_for);
}

gboolean explain_run(const Workspace *workspace, Builds *builds, const Lineup *lineup,
                     Report *report, GError **error)
{
    progress_revise("explain", 0, 0); /* its parts announce themselves */
    const GPtrArray *hot_sites = add_sites(builds, report);
    GPtrArray *usable = kept_list();
    FOR_EACH(const Variant *, variant, lineup->all)
        if (builds_usable(builds, variant))
            g_ptr_array_add(usable, (void *)builds_usable(builds, variant));
    progress_expect("inspect", 1, 1);
    progress_begin("inspect", "the machine code");
    GPtrArray *functions = emitted_add(hot_sites, usable, workspace->project->folder);
    progress_end("inspect");
    if (!interrupt_check(error))
        return FALSE;
    perf_add(workspace, builds, lineup, hot_sites, report);
    FOR_EACH(const PerfFacts *, row, report->perf)
        if (row->time)
            add_sampled(row->time, functions);
    report->code = footprints_measure(usable, functions);
    return interrupt_check(error);
}
