/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/first_try.h"

#include "stages/measure.h"

static gboolean has_checks(const Project *project)
{
    FOR_EACH(const Workload *, workload, project->workloads)
        if (workload->check)
            return TRUE;
    return project->check != NULL;
}

static GPtrArray *alone(const Variant *variant)
{
    GPtrArray *list = kept_list();
    variants_add(list, variant);
    return list;
}

static gboolean try_baseline(Run *run, double *turn_seconds, GError **error)
{
    const Project *project = run->workspace.project;
    const Variant *baseline = run->lineup->baselines->pdata[0];
    if (!project_measures(project))
        return !has_checks(project) ||
               builds_ensure(run->builds, alone(baseline), (Patience){0}, error);
    if (!builds_ensure(run->builds, alone(baseline), (Patience){0}, error) ||
        !measure_try(&run->workspace, builds_find(run->builds, baseline), turn_seconds, error))
        return FALSE;
    measure_expect(project, run->lineup->all->len, *turn_seconds);
    return TRUE;
}

/* turn_seconds is NULL to leave the baseline out. */
static gboolean try_once(Run *run, double *turn_seconds, GError **error)
{
    if (turn_seconds && !try_baseline(run, turn_seconds, error))
        return FALSE;
    if (run->workspace.project->compares)
        return TRUE;
    const Variant *first = run->lineup->tuned->pdata[0];
    return variant_is_guided(first) || run->workspace.project->targets->len > 0 ||
           builds_ensure_profiles(run->builds, alone(first), (Patience){0}, error);
}

gboolean first_try(Run *run, double *turn_seconds, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (try_once(run, turn_seconds, &cause))
        return TRUE;
    if (builds_widen(run->builds, &cause))
        return try_once(run, turn_seconds, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

gboolean first_training(Run *run, GError **error)
{
    return first_try(run, NULL, error);
}
