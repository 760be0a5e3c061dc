/* SPDX-License-Identifier: BSD-3-Clause */
#include "pipeline/pipeline.h"

#include "base/console.h"
#include "base/files.h"
#include "build/build.h"
#include "bundle/adopt.h"
#include "bundle/bundle.h"
#include "check/check.h"
#include "deliver/deliver.h"
#include "explain/explain.h"
#include "guide/guide.h"
#include "host/noise.h"
#include "measure/measure.h"
#include "pipeline/record.h"
#include "report/report.h"
#include "sites/record.h"
#include "study/study.h"
#include "train/train.h"

#include <stdio.h>

Pipeline *pipeline_new(Project *project, const Strings *command, gboolean retrain)
{
    return g_memdup2(&(Pipeline){plan_new(project), record_new(command), retrain},
                     sizeof(Pipeline));
}

void pipeline_free(Pipeline *pipeline)
{
    json_decref(pipeline->record);
    plan_free(pipeline->plan);
    g_free(pipeline);
}

gboolean pipeline_plan_rebuild(Pipeline *pipeline, gboolean measure, GError **error)
{
    Plan *plan = pipeline->plan;
    if (measure) {
        plan_add_stage(plan, STAGE_PLAIN);
        measure_expect(plan);
    }
    plan_add_stage(plan, STAGE_USE);
    explain_expect(plan);
    return !measure || studies_expect(plan, error);
}

gboolean pipeline_train(Pipeline *pipeline, GError **error)
{
    const Plan *plan = pipeline->plan;
    g_autoptr(GPtrArray) instrumented = plan_variants_at(plan, STAGE_INSTRUMENT);
    build_expect(plan->variants->len);
    train_expect(plan, instrumented->len);
    if (pipeline->retrain && !sites_forget(plan, error))
        return FALSE;
    if (!guide_prepare(pipeline->plan, error) || !build_configure(plan, instrumented, error) ||
        !build_compile(plan, instrumented, error))
        return FALSE;
    FOR_EACH(const Variant *, variant, instrumented)
        if (!train_variant(plan, variant, pipeline->retrain,
                           json_object_get(pipeline->record, "training"), error))
            return FALSE;
    g_autofree char *bundle = out_path(plan->out, BUNDLE_IN_OUT);
    return bundle_write(plan, instrumented, pipeline->record, bundle, error);
}

gboolean pipeline_adopt(Pipeline *pipeline, const json_t *bundle, GError **error)
{
    const Plan *plan = pipeline->plan;
    g_autoptr(GPtrArray) tuned = plan_variants_at(plan, STAGE_USE);
    const char *there = json_text(json_object_get(bundle, "machine"), "cpu");
    if (!g_str_equal(there, json_text(json_object_get(pipeline->record, "machine"), "cpu")))
        note("the bundle was trained on another CPU: %s", there);
    if (json_is_array(json_object_get(bundle, "training")))
        json_object_set(pipeline->record, "training", json_object_get(bundle, "training"));
    build_expect(plan->variants->len);
    return guide_adopt(pipeline->plan, schema_read(&GUIDE_SCHEMA, json_object_get(bundle, "guide")),
                       error) &&
           build_configure(plan, tuned, error) && adopt_profiles(plan, bundle, tuned, error);
}

static Variant *first_tuned(const Plan *plan)
{
    g_autoptr(GPtrArray) candidates = plan_candidates(plan);
    FOR_EACH(Variant *, variant, candidates)
        if (g_strcmp0(variant->profile, plan->profiles->pdata[0]) == 0)
            return variant;
    return NULL;
}

gboolean pipeline_rebuild(Pipeline *pipeline, GError **error)
{
    const Plan *plan = pipeline->plan;
    g_autoptr(GPtrArray) variants = plan_variants_at(plan, STAGE_PLAIN);
    g_ptr_array_extend_and_steal(variants, plan_variants_at(plan, STAGE_USE));
    if (!build_configure(plan, variants, error) || !build_compile(plan, variants, error) ||
        !check_variants(plan, variants, error))
        return FALSE;
    FOR_EACH(Variant *, variant, variants)
        json_object_set_new(variant->facts, "guards",
                            schema_write(&GUARDS_SCHEMA, guide_check(plan->guide, variant)));
    return first_tuned(plan) ||
           fail(error, "no tuned build passed its check, so nothing is delivered; see above");
}

static gboolean measure_and_watch(Pipeline *pipeline, GError **error)
{
    const Usage before = usage_now();
    if (!measure_all(pipeline->plan, pipeline->record, error) ||
        !studies_run(pipeline->plan, pipeline->record, error))
        return FALSE;
    noise_judge(before, usage_now(), json_object_get(pipeline->record, "machine"));
    return TRUE;
}

gboolean pipeline_choose(Pipeline *pipeline, gboolean measure, GError **error)
{
    if (measure)
        return measure_and_watch(pipeline, error);
    json_object_set_new(
        pipeline->record, "delivered",
        json_pack("{ss s{}}", "variant", first_tuned(pipeline->plan)->id, "workloads"));
    return TRUE;
}

gboolean pipeline_explain(Pipeline *pipeline, GError **error)
{
    Report *report = schema_read(&REPORT_SCHEMA, pipeline->record);
    const gboolean done = explain_run(pipeline->plan, report, error);
    g_autoptr(json_t) explained = schema_write(&REPORT_SCHEMA, report);
    for (const char *const *key = WORDS("sites", "perf", "perf_notes", "code"); *key; key++)
        json_object_set(pipeline->record, *key, json_object_get(explained, *key));
    return done;
}

gboolean pipeline_finish(Pipeline *pipeline, GError **error)
{
    const Plan *plan = pipeline->plan;
    g_autofree char *folder = out_path(plan->out, "report");
    g_autofree char *bin = out_path(plan->out, "bin");
    if (!deliver(plan, json_object_get(pipeline->record, "delivered"), error))
        return FALSE;
    g_autofree char *recipe = out_path(plan->out, "recipe");
    if (path_is_folder(recipe) && !json_object_get(pipeline->record, "tune"))
        note("%s is replaced; %s is still the recipe of the earlier tuning", path_shown(bin),
             path_shown(recipe));
    record_finish(plan, pipeline->record);
    Report *report = schema_read(&REPORT_SCHEMA, pipeline->record);
    if (!report_write(report, folder, error))
        return FALSE;
    progress_finish();
    g_autofree char *summary = report_summary(report);
    printf("\n%s\nPrograms: %s\nReport:   %s\n", summary, path_shown(bin), path_shown(folder));
    return TRUE;
}
