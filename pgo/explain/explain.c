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

static json_t *add_sites(Plan *plan, json_t *record)
{
    g_autoptr(GError) cause = NULL;
    json_t *sites = sites_record(plan, &cause), *hot = json_array();
    if (sites)
        json_object_set_new(record, "sites", sites);
    else if (interrupt_check(NULL))
        warn("the report has no copy sites: %s", cause->message);
    JSON_FOR_EACH(site, sites)
        if (json_is_true(json_object_get(site, "hot")))
            json_array_append(hot, site);
    return hot;
}

/* A function may be hot without copying. */
static void add_sampled(const json_t *record, json_t *functions)
{
    JSON_FOR_EACH(row, json_object_get(record, "perf"))
        JSON_FOR_EACH(function, json_object_get(json_object_get(row, "time"), "functions")) {
            const char *program = json_text(function, "program");
            if (!*program || json_figure(function, "share") < HOT_FUNCTION_SHARE)
                continue;
            g_autoptr(json_t) one =
                json_pack("{s{sb}}", program, json_text(function, "name"), TRUE);
            json_object_update_recursive(functions, one);
        }
}

void explain_expect(const Plan *plan)
{
    const Project *project = plan->project;
    if (project->explain)
        progress_expect("explain", 1, GUESSED_RECORDING_SECONDS + project->perf_for);
}

gboolean explain_run(Plan *plan, json_t *record, GError **error)
{
    if (!plan->project->explain)
        return TRUE;
    progress_revise("explain", 0, 0); /* its parts announce themselves */
    g_autoptr(json_t) hot_sites = add_sites(plan, record);
    g_autoptr(json_t) functions = json_object();
    progress_expect("inspect", 1, 1);
    progress_begin("inspect", "the machine code");
    emitted_add(plan, hot_sites, functions);
    progress_end("inspect");
    if (!interrupt_check(error))
        return FALSE;
    perf_add(plan, hot_sites, record);
    add_sampled(record, functions);
    json_object_set_new(record, "code", footprints_measure(plan, functions));
    return interrupt_check(error);
}
