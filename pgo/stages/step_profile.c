/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/step_profile.h"

#include "base/console.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/stamp.h"
#include "stages/bolt.h"
#include "stages/train.h"
#include "toolchain/family.h"
#include "toolchain/step.h"

gboolean step_trains(const Step *step)
{
    return !step_refines(step) ? step_retrains(step) : step->kind != STEP_ORDER;
}

/* GCC's names of functions are in the notes of a build. */
const Variant *step_profile_need(const Variant *owner)
{
    const Step *step = variant_last_step(owner);
    return !step || step_trains(step) ? variant_trainee(owner) : variant_without_last_step(owner);
}

static gboolean add_order(const Build *parent, const char *profile, GError **error)
{
    const Compiler *compiler = parent->variant->compiler;
    GPtrArray *functions =
        compiler->family->read(compiler, profile, parent->folder.path, "", error);
    if (!functions)
        return FALSE;
    trained_sort(functions);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH(const Trained *, function, functions)
        if (function->counts > 0)
            compiler->family->list_in_order(function->name, text);
    return file_write(kept_path(profile, ORDER_FILE), text->str, -1, error);
}

static Inputs *inputs_of(const Workspace *workspace, StepKind kind, const Build *need,
                         const char *start, const char *contexts)
{
    Inputs *inputs = inputs_new();
    inputs_add_value(inputs, "the profile", kept_take(fingerprint_of_folder(start)));
    inputs_add_value(inputs, "the added counts",
                     kind == STEP_CONTEXT ? kept_take(fingerprint_of_folder(contexts))
                                          : need->digest);
    FOR_EACH(const Workload *, workload, workspace->project->workloads) {
        g_autoptr(Inputs) own = kind == STEP_BOLT && workload_is_trained(workload)
                                    ? training_inputs(workspace, need, workload)
                                    : inputs_new();
        inputs_add_all(inputs, own);
    }
    return inputs;
}

gboolean step_profile_make(const Workspace *workspace, const Variant *owner, const Build *need,
                           double time_limit, GError **error)
{
    const StepKind kind = variant_last_step(owner)->kind;
    const char *start = workspace_profile(workspace, variant_without_last_step(owner));
    const char *profile = workspace_profile(workspace, owner),
               *stamp = kept_printf("%s.json", profile);
    const char *contexts =
        kept_path(workspace_profiles_of(workspace, need->variant), owner->profile);
    if (kind == STEP_CONTEXT && !train_build(workspace, need, time_limit, error))
        return FALSE;
    g_autoptr(Inputs) inputs = inputs_of(workspace, kind, need, start, contexts);
    g_autoptr(Inputs) with_profile = profile_inputs(inputs, profile);
    if (stamp_reuse("profile", stamp, with_profile, workspace->retrain))
        return TRUE;

    const Ingredient parts[] = {{start, 1}, {contexts, 1}};
    const char *log = kept_take(out_new_log(workspace->out, "merge", owner->id));
    if (!folder_renew(profile, error) || !folder_copy(start, profile, error) ||
        (kind == STEP_CONTEXT &&
         !owner->compiler->family->mix(owner->compiler, parts, G_N_ELEMENTS(parts), profile, log,
                                       error)) ||
        (kind == STEP_ORDER && !add_order(need, profile, error)) ||
        (kind == STEP_BOLT && !bolt_train(workspace, need, profile, time_limit, inputs, error)))
        return FALSE;
    g_autoptr(Inputs) used = profile_inputs(inputs, profile);
    return stamp_write(stamp, used, NULL, error);
}
