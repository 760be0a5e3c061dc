/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/explain.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "explain/emitted.h"
#include "explain/footprint.h"
#include "explain/perf.h"
#include "sites/record.h"

#define HOT_FUNCTION_SHARE 0.1
#define GUESSED_RECORDING_SECONDS 4.0

/* Returns the hot ones. */
static const GPtrArray *add_sites(Plan *plan, Report *report)
{
    g_autoptr(GError) cause = NULL;
    GPtrArray *hot = kept_list();
    report->sites = sites_record(plan, &cause);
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

void explain_expect(const Plan *plan)
{
    const Project *project = plan->project;
    if (project->explain)
        progress_expect("explain", 1, GUESSED_RECORDING_SECONDS + project->perf_for);
}

gboolean explain_run(Plan *plan, Report *report, GError **error)
{
    if (!plan->project->explain)
        return TRUE;
    progress_revise("explain", 0, 0); /* its parts announce themselves */
    const GPtrArray *hot_sites = add_sites(plan, report);
    g_autoptr(GPtrArray) variants = plan_candidates(plan);
    progress_expect("inspect", 1, 1);
    progress_begin("inspect", "the machine code");
    GPtrArray *functions = emitted_add(hot_sites, variants, plan->project->folder);
    progress_end("inspect");
    if (!interrupt_check(error))
        return FALSE;
    perf_add(plan, hot_sites, report);
    FOR_EACH(const PerfFacts *, row, report->perf)
        if (row->time)
            add_sampled(row->time, functions);
    report->code = footprints_measure(variants, functions);
    return interrupt_check(error);
}
