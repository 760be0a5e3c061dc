/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/study.h"

#include "base/console.h"
#include "base/files.h"
#include "base/stamp.h"
#include "measure/contestant.h"
#include "measure/layout.h"
#include "study/race.h"
#include "study/record.h"

enum {
    QUICK_LAUNCHES = 4,
    GUESSED_LAUNCH_SECONDS = 5
};

typedef struct {
    const Plan *plan;
    const Workload *workload;
    Brief *brief;
    Samples *samples;
    GArray *runners;
    GPtrArray *variants, *layouts; /* one of each for each runner */
} Study;

static guint launches_of(const Plan *plan, const Brief *brief)
{
    return plan->project->quick ? MIN(QUICK_LAUNCHES, brief->launches) : brief->launches;
}

gboolean studies_expect(const Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(plan->project, workload_is_study);
    FOR_EACH(const Workload *, workload, studies) {
        g_autoptr(Brief) brief = brief_read(workload->study, error);
        if (!brief)
            return FALSE;
        progress_expect("study", launches_of(plan, brief), GUESSED_LAUNCH_SECONDS);
    }
    return TRUE;
}

static void enter(Study *study, const Variant *variant, RunnerRole role)
{
    const Runner runner = {
        .build = samples_build(study->samples, variant->compiler->name, variant->profile != NULL),
        .copy = variant->copy ? variant->copy : BASELINE_COPY,
        .runs = role};
    g_array_append_val(study->runners, runner);
    g_ptr_array_add(study->variants, (void *)variant);
}

/* The baseline's copy mode goes first, and runs the program's own contestants. */
static void enter_build(Study *study, const Compiler *compiler, const char *profile)
{
    for (guint is_other = 0; is_other < 2; is_other++)
        FOR_EACH(const char *, copy, study->plan->copies) {
            const Variant *variant =
                plan_find(study->plan, compiler, copy, profile ? STAGE_USE : STAGE_PLAIN, profile);
            if (variant && variant_is_candidate(variant) &&
                is_other == (copy && !g_str_equal(copy, BASELINE_COPY)))
                enter(study, variant, is_other ? RUNS_OWN_COPY : RUNS_ALL);
        }
}

static void enter_all(Study *study)
{
    const Strings *profiles = study->plan->profiles;
    const char *own = study->workload->name;
    FOR_EACH(const Compiler *, compiler, study->plan->compilers) {
        enter_build(study, compiler, NULL);
        enter_build(study, compiler, strings_contain(profiles, own) ? own : profiles->pdata[0]);
    }
    enter(study, study->variants->pdata[0], RUNS_CONTROL);
}

static gboolean lay_out(Study *study, GError **error)
{
    g_autoptr(Strings) commands = strings_new();
    strings_add(commands, study->workload->serve);
    strings_add_all(commands, strings_vector(study->workload->targets));
    FOR_EACH(const Variant *, variant, study->variants) {
        g_autofree char *name = g_strdup_printf("%s-%u", study->workload->name, variant_index);
        Layout *layout = layout_new(study->plan, variant, name, commands, error);
        if (!layout)
            return FALSE;
        g_ptr_array_add(study->layouts, layout);
    }
    return TRUE;
}

static Contestant *start_runner(const Study *study, guint index, GError **error)
{
    const Layout *layout = study->layouts->pdata[index];
    g_autofree char *subject = g_strdup_printf("%s-%s", layout->variant->id, study->workload->name);
    g_autofree char *log = out_new_log(study->plan->out, "study", subject);
    const guint seed =
        FIRST_MEASURING_SEED + study->samples->launches * study->runners->len + index;
    Invocation *invocation =
        invocation_new(study->plan, study->workload, layout->folder, seed, log, error);
    return invocation ? contestant_start(invocation, study->workload->serve, error) : NULL;
}

static gboolean launch(const Study *study, GRand *random, GError **error)
{
    g_autoptr(GPtrArray) started = g_ptr_array_new_with_free_func((GDestroyNotify)contestant_free);
    Runner *runners = (Runner *)study->runners->data;
    if (!layouts_shuffle(study->layouts, random, error))
        return FALSE;
    for (guint i = 0; i < study->runners->len; i++) {
        Contestant *contestant = start_runner(study, i, error);
        if (!contestant)
            return FALSE;
        g_ptr_array_add(started, contestant);
        runners[i].process = contestant->server;
        runners[i].log = contestant->invocation->log;
    }
    const StudyRace race = {study->brief, runners, study->runners->len, study->workload->slice,
                            study->workload->timeout};
    return study_race(&race, study->samples, error);
}

static json_t *conduct(Study *study, GError **error)
{
    g_autoptr(GRand) random = g_rand_new();
    const double start = now();
    if (!lay_out(study, error))
        return NULL;
    while (study->samples->launches < launches_of(study->plan, study->brief)) {
        progress_begin("study", study->workload->name);
        if (!launch(study, random, error))
            return NULL;
        progress_end("study");
    }
    json_t *result = study_record(study->brief, study->samples);
    json_object_set_new(result, "workload", json_string(study->workload->name));
    json_object_set_new(result, "unit", json_from_text(study->workload->unit));
    json_object_set_new(result, "seconds", json_real(now() - start));
    return result;
}

static json_t *run_one(const Plan *plan, const Workload *workload, GError **error)
{
    g_autoptr(Brief) brief = brief_read(workload->study, error);
    g_autoptr(Samples) samples = samples_new();
    g_autoptr(GArray) runners = g_array_new(FALSE, FALSE, sizeof(Runner));
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_autoptr(GPtrArray) layouts = g_ptr_array_new_with_free_func(layout_free);
    Study study = {plan, workload, brief, samples, runners, variants, layouts};
    if (!brief)
        return NULL;
    enter_all(&study);
    return conduct(&study, error);
}

gboolean studies_run(const Plan *plan, json_t *record, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(plan->project, workload_is_study);
    g_autoptr(json_t) results = json_array();
    FOR_EACH(const Workload *, workload, studies) {
        json_t *result = run_one(plan, workload, error);
        if (!result)
            return fail_within(error, "study %s: ", workload->name);
        json_array_append_new(results, result);
    }
    if (studies->len > 0)
        json_object_set(record, "studies", results);
    return TRUE;
}
