/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo tune. */
#include "commands/tune/tune.h"

#include "base/files.h"
#include "commands/commands.h"
#include "commands/opening.h"
#include "commands/tune/breed.h"
#include "sites/record.h"

static gboolean can_tune(const Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(plan->project, workload_is_study);
    if (studies->len > 0)
        return fail_usage(error, "a study has no one figure to tune for; use 'pktpgo run' for it");
    if (!plan_measures(plan))
        return fail_usage(error, "tuning needs a benchmark; give --bench COMMAND --metric REGEX, "
                                 "or add one to the project file");
    return breed_check_names(plan->project, error);
}

gboolean command_tune(Arguments *arguments, GError **error)
{
    const double start = now();
    arguments->request->tunes = TRUE;
    g_autoptr(Pipeline) pipeline = open_afresh(arguments, error);
    if (!pipeline || !can_tune(pipeline->plan, error) ||
        (pipeline->retrain && !sites_forget(pipeline->plan, error)))
        return FALSE;
    return tune_run(pipeline->plan, pipeline->record, pipeline->retrain, start, error) &&
           pipeline_finish(pipeline, error) && judge_speed(arguments, pipeline->record, error);
}
