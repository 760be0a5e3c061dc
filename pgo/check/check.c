/* SPDX-License-Identifier: BSD-3-Clause */
#include "check/check.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "base/stamp.h"
#include "base/strays.h"
#include "host/invocation.h"

static gboolean has_check(const Workload *workload)
{
    return workload->check != NULL;
}

static gboolean check_is_defined(const Plan *plan)
{
    g_autoptr(GPtrArray) checked = project_workloads(plan->project, has_check);
    return plan->project->check || checked->len > 0;
}

static gboolean run_check(const Plan *plan, const Variant *variant, const Workload *workload,
                          const char *log, GError **error)
{
    g_autoptr(Invocation) invocation =
        invocation_new(plan, workload, variant->folder, CHECKING_SEED, log, error);
    if (!invocation)
        return FALSE;
    if (workload && workload->cores == 1)
        invocation->cpus = NULL;
    const char *command = workload ? workload->check : plan->project->check;
    const double limit = invocation->time_limit;
    g_autoptr(Process) process = invocation_start(invocation, command, ROLE_MAIN, error);
    if (!process)
        return FALSE;
    const gboolean ended = process_ended(process, limit);
    if (interrupt_check(error) && (ended || fail(error, "it timed out after %.3g s", limit)) &&
        process_succeeded(process, error))
        return TRUE;
    g_prefix_error(error, "it failed the check of %s: ", workload ? workload->name : "the project");
    return invocation_fail(invocation, error);
}

static gboolean run_checks(const Plan *plan, const Variant *variant, GError **error)
{
    g_autofree char *log = out_new_log(plan->out, "check", variant->id);
    FOR_EACH(const Workload *, workload, plan->project->workloads)
        if (workload->check && !run_check(plan, variant, workload, log, error))
            return FALSE;
    return !plan->project->check || run_check(plan, variant, NULL, log, error);
}

static char *key_of(const Plan *plan, const Variant *variant)
{
    Fingerprint *print = fingerprint_new();
    fingerprint_text(print, variant->key);
    fingerprint_text(print, plan->project->check);
    FOR_EACH(const Workload *, workload, plan->project->workloads)
        fingerprint_text(print, workload->fingerprint);
    return fingerprint_finish(print);
}

/* The user's own check may read anything, so it is never taken as done. */
static gboolean check_variant(void *item, const void *context, GError **error)
{
    Variant *variant = item;
    const Plan *plan = context;
    g_autofree char *stamp = path_join(variant->folder, "pktpgo-checked.json");
    g_autofree char *key = key_of(plan, variant);
    g_autoptr(json_t) done = plan->project->check ? NULL : stamp_read(stamp, key);
    if (done) {
        json_object_set(variant->facts, "check_seconds", done);
        progress_skip("check");
        return TRUE;
    }
    progress_begin("check", variant->id);
    g_autoptr(GError) cause = NULL;
    const double start = now();
    const gboolean passed = run_checks(plan, variant, &cause);
    g_autoptr(json_t) seconds = json_real(now() - start);
    json_object_set(variant->facts, "check_seconds", seconds);
    progress_end("check");
    if (passed)
        return stamp_write(stamp, key, seconds, error);
    if (!interrupt_check(error))
        return FALSE;
    if (variant->baseline == variant)
        return fail(error, "%s has no profile, so the fault is the project's or the check's: %s",
                    variant->id, cause->message);
    variant_drop(variant, cause->message);
    return TRUE;
}

/* A ready kind keeps to its scratch folder. Other commands may share a port or a file. */
static gboolean may_overlap(const Plan *plan)
{
    FOR_EACH(const Workload *, workload, plan->project->workloads)
        if (workload->check && (workload->cores > 1 || !section_find(workload->entries, "kind")))
            return FALSE;
    return !plan->project->check;
}

gboolean check_variants(const Plan *plan, const GPtrArray *variants, GError **error)
{
    if (!check_is_defined(plan))
        return TRUE;
    if (plan->project->check && !strstr(plan->project->check, "{build}"))
        warn("the project's check does not use {build}, so it runs the same program for every "
             "variant");
    progress_revise("check", variants->len, 0.3);
    if (may_overlap(plan))
        return jobs_run(variants, check_variant, plan, error);
    FOR_EACH(Variant *, variant, variants) {
        const gboolean done = check_variant(variant, plan, error);
        strays_end();
        if (!done)
            return FALSE;
    }
    return TRUE;
}
