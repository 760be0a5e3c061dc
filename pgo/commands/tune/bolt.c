/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/bolt.h"

#include "base/console.h"
#include "base/files.h"
#include "build/linked.h"
#include "train/exercise.h"

#include <string.h>

typedef struct {
    const Plan *plan;
    const Variant *variant;
    const GPtrArray *workloads;
    const char *raw, *log;
} Training;

/* The programs that a training command names; or all, if the commands are scripts. */
static Strings *choose_programs(const Training *training)
{
    g_autoptr(Strings) files =
        strings_from_json(json_object_get(training->variant->facts, "programs"));
    g_autoptr(Strings) all = strings_new();
    g_autoptr(Strings) named = strings_new();
    FOR_EACH(const char *, file, files) {
        if (linked_is_library(training->variant->folder, file))
            continue;
        strings_add(all, file);
        FOR_EACH(const Workload *, workload, training->workloads)
            if (strstr(workload->train, file))
                strings_add_new(named, file);
    }
    return g_ptr_array_ref(named->len > 0 ? named : all);
}

static gboolean is_stopped_by_us(const Workload *workload)
{
    return workload->train_for > 0 || workload->clients->entries->len > 0;
}

/* Counts are written at exit; or, for programs that are stopped, every second. */
static gboolean instrument(const Training *training, const char *file, GError **error)
{
    g_autofree char *program = path_join(training->variant->folder, file);
    g_autofree char *instrumented = g_strconcat(program, ".instrumented", NULL);
    g_autofree char *counts = path_join(training->raw, file);
    g_autoptr(GPtrArray) stopped = project_workloads(training->plan->project, is_stopped_by_us);
    g_autoptr(Strings) command = strings_new();
    g_ptr_array_add(command, step_bolt_tool("llvm-bolt"));
    strings_add_all(command, WORDS(program, "-o", instrumented, "--instrument",
                                   "--instrumentation-file-append-pid"));
    strings_addf(command, "--instrumentation-file=%s/counts", counts);
    if (stopped->len > 0)
        strings_add_all(command, WORDS("--instrumentation-sleep-time=1",
                                       "--instrumentation-no-counters-clear"));
    return folder_make(counts, error) &&
           process_run(&(ProcessSpec){.argv = strings_vector(command), .log = training->log},
                       error) &&
           file_copy(instrumented, program, error);
}

static gboolean run_workload(const Training *training, const Workload *workload, GError **error)
{
    g_autoptr(Invocation) invocation = invocation_new(
        training->plan, workload, training->variant->folder, TRAINING_SEED, training->log, error);
    Exercise exercise;
    return invocation && (exercise_run(invocation, &exercise, error) ||
                          fail_within(error, "workload '%s' failed: ", workload->name));
}

static gboolean merge(const Training *training, const char *file, const char *profile,
                      guint *merged, GError **error)
{
    g_autofree char *folder = path_join(training->raw, file);
    g_autofree char *target = g_strconcat(profile, "/", file, BOLT_PROFILE_SUFFIX, NULL);
    g_autoptr(Strings) counts = folder_list(folder);
    if (counts->len == 0)
        return TRUE;
    g_autoptr(Strings) command = strings_new();
    g_ptr_array_add(command, step_bolt_tool("merge-fdata"));
    strings_add_all(command, WORDS("-o", target));
    strings_add_all(command, strings_vector(counts));
    const ProcessSpec spec = {
        .argv = strings_vector(command), .log = training->log, .folder = folder};
    if (!file_write(target, "", 0, error) || !process_run(&spec, error))
        return FALSE;
    *merged += file_size(target) > 0;
    return file_size(target) > 0 || folder_remove(target, error);
}

gboolean bolt_train(const Plan *plan, const Variant *variant, const char *profile, GError **error)
{
    g_autofree char *raw = out_path(plan->out, "work/raw");
    g_autofree char *log = out_new_log(plan->out, "bolt", variant->id);
    g_autoptr(GPtrArray) workloads = project_workloads(plan->project, workload_is_trained);
    const Training training = {plan, variant, workloads, raw, log};
    g_autoptr(Strings) programs = choose_programs(&training);
    guint merged = 0;
    progress_begin("train", variant->id);
    gboolean done = folder_renew(raw, error);
    FOR_EACH(const char *, file, programs)
        done = done && instrument(&training, file, error);
    FOR_EACH(const Workload *, workload, workloads)
        done = done && run_workload(&training, workload, error);
    FOR_EACH(const char *, file, programs)
        done = done && merge(&training, file, profile, &merged, error);
    progress_end("train");
    return done && (merged > 0 || fail(error, "no program wrote BOLT's counts; one that does not "
                                              "exit by itself must train for over a second"));
}
