/* SPDX-License-Identifier: BSD-3-Clause */
#include "sites/record.h"

#include "base/console.h"
#include "base/files.h"
#include "base/stamp.h"
#include "build/build.h"
#include "sites/protocol.h"
#include "sites/tally.h"
#include "toolchain/family.h"
#include "train/exercise.h"
#include "train/train.h"

#include <string.h>

#define STAMP_IN_OUT "work/sites.json"
#define RAW_IN_OUT "work/raw-sites"

SCHEMA(TALLIED_SCHEMA, Tallied, NESTED(sites, SITE_SCHEMA), MEMBER(gaps));

static gboolean has_pktcpy(const Project *project)
{
    g_autoptr(Strings) files = folder_find(project->folder, "pktcpy.h");
    FOR_EACH(const char *, file, files) {
        g_autofree char *path = path_join(project->folder, file);
        g_autofree char *text = file_text_from(path, 0);
        if (strstr(text, "PKTCPY_WIDTH"))
            return TRUE;
    }
    return FALSE;
}

/* Every copy has to stay a call of its own, which the debug information describes. */
static Variant *recording_variant(Plan *plan)
{
    const Compiler *compiler = plan->compilers->pdata[0];
    const char *copy = plan->copies->pdata[0] ? BASELINE_COPY : NULL;
    plan_add(plan, compiler, copy, STAGE_RECORD, NULL, "sites");
    Variant *variant = g_ptr_array_steal_index(plan->variants, plan->variants->len - 1);
    strings_add_all(variant->compile_flags,
                    WORDS("-include", ".pktpgo/wrappers/sites/record.h", "-fno-builtin-memcpy",
                          "-fno-optimize-sibling-calls", "-fno-lto", "-g1", "-w"));
    strings_add_all(variant->compile_flags, compiler->family->distinct_call_flags);
    if (has_pktcpy(plan->project))
        strings_add(variant->compile_flags, "-DPKTPGO_SITES_HAS_PKTCPY");
    return variant;
}

static gboolean run_workload(const Plan *plan, const Variant *variant, const Workload *workload,
                             Exercise *exercise, GError **error)
{
    g_autofree char *raw = out_path(plan->out, RAW_IN_OUT "/%s", workload->name);
    g_autofree char *log = out_new_log(plan->out, "sites", workload->name);
    g_autoptr(Invocation) invocation =
        invocation_new(plan, workload, variant->folder, TRAINING_SEED, log, error);
    if (!invocation || !folder_renew(raw, error))
        return FALSE;
    strings_addf(invocation->setenv, PKTPGO_SITES_VARIABLE "=%s", raw);
    progress_begin("record", workload->name);
    if (!exercise_run(invocation, exercise, error))
        return fail_within(error, "workload '%s' failed on %s: ", workload->name, variant->id);
    progress_end("record");
    return TRUE;
}

static gboolean read_workload(const Plan *plan, Tally *tally, const Workload *workload,
                              double weight, GError **error)
{
    g_autofree char *raw = out_path(plan->out, RAW_IN_OUT "/%s", workload->name);
    g_autoptr(Strings) files = folder_list(raw);
    FOR_EACH(const char *, file, files) {
        g_autofree char *path = path_join(raw, file);
        if (!tally_read(tally, path, workload->name, weight, error))
            return FALSE;
    }
    if (files->len == 0)
        return fail(error,
                    "workload '%s' recorded nothing; its command must run a program from {build}, "
                    "and pass its environment on to it",
                    workload->name);
    return folder_remove(raw, error);
}

/* As in the mix of profiles, a weight is a share of the packets if every workload counts them. */
static const Tallied *record(const Plan *plan, const Variant *variant, const GPtrArray *workloads,
                             GError **error)
{
    g_autofree Exercise *exercises = g_new0(Exercise, workloads->len);
    gboolean counted = TRUE;
    progress_expect("record", workloads->len, 0.5);
    FOR_EACH(const Workload *, workload, workloads) {
        if (!run_workload(plan, variant, workload, &exercises[workload_index], error))
            return NULL;
        counted &= exercises[workload_index].packets > 0;
    }
    g_autoptr(Tally) tally = tally_new(variant->folder, plan->project->folder);
    FOR_EACH(const Workload *, workload, workloads) {
        const double weight = workload->weight / (counted ? exercises[workload_index].packets : 1);
        if (!read_workload(plan, tally, workload, weight, error))
            return NULL;
    }
    return tally_finish(tally);
}

static const Tallied *record_unless_done(const Plan *plan, const Variant *variant, GError **error)
{
    g_autoptr(GPtrArray) workloads = project_workloads(plan->project, workload_is_trained);
    g_autoptr(Strings) inputs = strings_new();
    strings_add(inputs, variant->key);
    FOR_EACH(const Workload *, workload, workloads) {
        strings_add(inputs, workload->name);
        g_ptr_array_add(inputs, train_workload_key(workload));
    }
    g_autofree char *key = fingerprint_of(strings_vector(inputs));
    g_autofree char *stamp = out_path(plan->out, STAMP_IN_OUT);
    g_autoptr(json_t) done = stamp_read(stamp, key);
    if (json_is_object(done))
        return schema_read(&TALLIED_SCHEMA, done);
    const Tallied *fresh = record(plan, variant, workloads, error);
    g_autoptr(json_t) written = schema_write(&TALLIED_SCHEMA, fresh);
    return fresh && stamp_write(stamp, key, written, error) ? fresh : NULL;
}

GPtrArray *sites_record(Plan *plan, GError **error)
{
    Variant *variant = recording_variant(plan);
    build_expect(1);
    const Tallied *tallied =
        build_one(plan, variant, error) ? record_unless_done(plan, variant, error) : NULL;
    variant_free(variant);
    if (!tallied)
        return NULL;
    FOR_EACH(const char *, gap, tallied->gaps)
        warn("%s", gap);
    return tallied->sites;
}

gboolean sites_forget(const Plan *plan, GError **error)
{
    g_autofree char *stamp = out_path(plan->out, STAMP_IN_OUT);
    return folder_remove(stamp, error);
}
