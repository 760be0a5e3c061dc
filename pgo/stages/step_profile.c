/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/step_profile.h"

#include "base/console.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/stamp.h"
#include "builder/linked.h"
#include "stages/train.h"
#include "toolchain/family.h"
#include "toolchain/step.h"

typedef struct {
    const Build *build;
    const GPtrArray *workloads;
    const char *raw, *log;
} Bolting;

/* The programs that a training command names; or all, if the commands are scripts. */
static Strings *choose_programs(const Bolting *task)
{
    g_autoptr(Strings) all = strings_new();
    g_autoptr(Strings) named = strings_new();
    FOR_EACH(const char *, file, task->build->facts->programs) {
        if (linked_is_library(task->build->folder.path, file))
            continue;
        strings_add(all, file);
        FOR_EACH(const Workload *, workload, task->workloads)
            if (strstr(workload->train, file))
                strings_add_new(named, file);
    }
    return g_ptr_array_ref(named->len > 0 ? named : all);
}

/* Counts are written at exit; or, for programs that are stopped, every second. */
static gboolean instrument(const Bolting *task, const char *file, GError **error)
{
    g_autofree char *program = path_join(task->build->folder.path, file);
    g_autofree char *original = g_strconcat(program, ".original", NULL);
    g_autofree char *counts = path_join(task->raw, file);
    g_autoptr(Strings) command = strings_new();
    g_ptr_array_add(command, step_bolt_tool("llvm-bolt"));
    strings_add_all(command, WORDS(original, "-o", program, "--instrument",
                                   "--instrumentation-file-append-pid"));
    strings_addf(command, "--instrumentation-file=%s/counts", counts);
    FOR_EACH(const Workload *, workload, task->workloads)
        if (workload->train_for > 0 || workload->clients->entries->len > 0) {
            strings_add_new(command, "--instrumentation-sleep-time=1");
            strings_add_new(command, "--instrumentation-no-counters-clear");
        }
    return folder_make(counts, error) && file_move(program, original, error) &&
           process_run(&(ProcessSpec){.argv = strings_vector(command), .log = task->log}, error);
}

static gboolean merge(const Bolting *task, const char *file, const char *profile, guint *merged,
                      GError **error)
{
    g_autofree char *folder = path_join(task->raw, file);
    g_autofree char *target = g_strconcat(profile, "/", file, BOLT_PROFILE_SUFFIX, NULL);
    g_autoptr(Strings) counts = folder_list(folder);
    if (counts->len == 0)
        return TRUE;
    g_autoptr(Strings) command = strings_new();
    g_ptr_array_add(command, step_bolt_tool("merge-fdata"));
    strings_add_all(command, WORDS("-o", target));
    strings_add_all(command, strings_vector(counts));
    const ProcessSpec spec = {.argv = strings_vector(command), .log = task->log, .folder = folder};
    if (!file_write(target, "", 0, error) || !process_run(&spec, error))
        return FALSE;
    *merged += file_size(target) > 0;
    return file_size(target) > 0 || folder_remove(target, error);
}

/* Adds PROGRAM.fdata to the profile for each program that ran. Instrumenting needs no hardware
 * counters. The commands name the programs where they lie, so it is done there, and undone. */
static gboolean bolt_train(const Workspace *workspace, const Build *build, const char *profile,
                           double time_limit, Inputs *inputs, GError **error)
{
    g_autoptr(GPtrArray) workloads = project_workloads(workspace->project, workload_is_trained);
    const Bolting task = {build, workloads, workspace_raw_folder(workspace, error),
                          kept_take(out_new_log(workspace->out, "bolt", build->variant->id))};
    g_autoptr(Strings) programs = choose_programs(&task);
    guint merged = 0;
    progress_begin("train", build->variant->id);
    gboolean done = task.raw != NULL;
    FOR_EACH(const char *, file, programs)
        done = done && instrument(&task, file, error);
    FOR_EACH(const Workload *, workload, workloads) {
        Invocation given = workspace_invocation(workspace, build, workload, TRAINING_SEED, "train");
        given.time_limit = time_limit;
        done =
            done && (training_run(workspace, build, given, NULL, inputs, &(Exercise){0}, error) ||
                     fail_within(error, "workload '%s' failed: ", workload->name));
    }
    FOR_EACH(const char *, file, programs) {
        const char *program = kept_path(build->folder.path, file);
        file_move(kept_printf("%s.original", program), program, NULL);
        inputs_add_program(inputs, program);
        done = done && merge(&task, file, profile, &merged, error);
    }
    progress_end("train");
    return done && (merged > 0 || fail(error, "no program wrote BOLT's counts; one that does not "
                                              "exit by itself must train for over a second"));
}

gboolean step_trains(const Step *step)
{
    return step->kind == STEP_CONTEXT || step->kind == STEP_BOLT;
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
