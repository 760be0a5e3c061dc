/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/afterwards.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "bundle/bundle.h"
#include "commands/commands.h"
#include "commands/opening.h"
#include "report/report.h"

static gboolean add_explanation(const Arguments *arguments, json_t *report, GError **error)
{
    g_autoptr(Request) request = request_new();
    g_autoptr(Strings) operands = strings_new();
    Arguments as_before = {arguments->typed, operands, request, arguments->own};
    g_autoptr(json_t) bundle = NULL;
    g_autoptr(Pipeline) pipeline = open_with_bundle(&as_before, &bundle, error);
    if (!pipeline)
        return FALSE;
    if (json_array_size(json_object_get(report, "results")) > 0)
        plan_add_stage(pipeline->plan, STAGE_PLAIN);
    plan_add_stage(pipeline->plan, STAGE_USE);
    pipeline->plan->project->explain = TRUE;
    json_decref(pipeline->record);
    pipeline->record = json_incref(report);
    g_autofree char *folder = out_path(pipeline->plan->out, "report");
    return pipeline_adopt(pipeline, bundle, error) && pipeline_rebuild(pipeline, error) &&
           pipeline_explain(pipeline, error) &&
           report_write(schema_read(&REPORT_SCHEMA, report), folder, error);
}

gboolean explain_afterwards(const Arguments *arguments, GError **error)
{
    const char *out = arguments_value(arguments, "out", DEFAULT_OUT);
    g_autofree char *path = path_join(out, "report/report.json");
    g_autofree char *bundle = path_join(out, BUNDLE_IN_OUT);
    g_autoptr(json_t) report = schema_write(&REPORT_SCHEMA, report_read(path, NULL));
    if (!report || json_object_get(report, "sites") || json_object_get(report, "tune") ||
        !path_is_file(bundle) || opening_is_after(out, path))
        return TRUE;
    g_autoptr(GError) cause = NULL;
    if (!add_explanation(arguments, report, &cause) && interrupt_check(NULL))
        warn("the last run's machine code is left out: %s", cause->message);
    progress_finish();
    return interrupt_check(error);
}
