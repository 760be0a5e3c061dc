/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo run, and its stages as commands of their own. */
#include "base/console.h"
#include "base/files.h"
#include "bundle/bundle.h"
#include "commands/commands.h"
#include "commands/opening.h"

#include <stdio.h>

gboolean judge_speed(const Arguments *arguments, const json_t *record, GError **error)
{
    g_autoptr(Strings) losses = strings_new();
    JSON_FOR_EACH(row, json_object_get(record, "results"))
        if (g_str_equal(json_text(row, "verdict"), "slower"))
            strings_addf(losses, "%s on %s (%.3f)", json_text(row, "variant"),
                         json_text(row, "workload"), json_figure(row, "ratio"));
    g_autofree char *list = strings_join(losses, ", ");
    return !*list || !arguments_value(arguments, "fail-if-slower", NULL) ||
           fail(error, "significantly slower than the baseline: %s", list);
}

static gboolean finish(Pipeline *pipeline, const Arguments *arguments, gboolean measure,
                       GError **error)
{
    return pipeline_rebuild(pipeline, error) && pipeline_choose(pipeline, measure, error) &&
           pipeline_explain(pipeline, error) && pipeline_finish(pipeline, error) &&
           judge_speed(arguments, pipeline->record, error);
}

gboolean command_run(Arguments *arguments, GError **error)
{
    g_autoptr(Pipeline) pipeline = open_afresh(arguments, error);
    if (!pipeline)
        return FALSE;
    const gboolean measure = plan_measures(pipeline->plan);
    plan_add_stage(pipeline->plan, STAGE_INSTRUMENT);
    return pipeline_plan_rebuild(pipeline, measure, error) && pipeline_train(pipeline, error) &&
           finish(pipeline, arguments, measure, error);
}

gboolean command_train(Arguments *arguments, GError **error)
{
    g_autoptr(Pipeline) pipeline = open_afresh(arguments, error);
    if (!pipeline)
        return FALSE;
    plan_add_stage(pipeline->plan, STAGE_INSTRUMENT);
    g_autofree char *own = out_path(pipeline->plan->out, BUNDLE_IN_OUT);
    const char *wanted = arguments_value(arguments, "bundle", own);
    if (!pipeline_train(pipeline, error) || (wanted != own && !file_copy(own, wanted, error)))
        return FALSE;
    progress_finish();
    printf("Profile bundle: %s\n", path_shown(wanted));
    return TRUE;
}

static gboolean run_from_bundle(Arguments *arguments, gboolean measure, GError **error)
{
    g_autoptr(json_t) bundle = NULL;
    g_autoptr(Pipeline) pipeline = open_with_bundle(arguments, &bundle, error);
    if (!pipeline)
        return FALSE;
    if (measure && !plan_measures(pipeline->plan))
        return fail_usage(error,
                          "there is no benchmark; give --bench COMMAND --metric REGEX, or add "
                          "one to the project file");
    /* Building from a bundle must work where the workloads cannot run. */
    pipeline->plan->project->explain &= measure;
    return pipeline_plan_rebuild(pipeline, measure, error) &&
           pipeline_adopt(pipeline, bundle, error) && finish(pipeline, arguments, measure, error);
}

gboolean command_build(Arguments *arguments, GError **error)
{
    return run_from_bundle(arguments, FALSE, error);
}

gboolean command_bench(Arguments *arguments, GError **error)
{
    return run_from_bundle(arguments, TRUE, error);
}
