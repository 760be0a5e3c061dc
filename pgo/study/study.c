/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/study.h"

#include "base/console.h"
#include "host/benchmark.h"
#include "stages/layout.h"
#include "study/record.h"

enum {
    QUICK_LAUNCHES = 4,
    GUESSED_LAUNCH_SECONDS = 5
};

/* A study on real builds. */
typedef struct {
    Study study;
    const Workspace *workspace;
    const Workload *workload;
    GPtrArray *layouts, *started; /* one of each for each server */
} BuiltStudy;

static guint launches_of(const Project *project, const StudyFile *file)
{
    return project->quick ? MIN(QUICK_LAUNCHES, file->launches) : file->launches;
}

gboolean studies_expect(const Project *project, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(project, workload_is_study);
    FOR_EACH(const Workload *, workload, studies) {
        const StudyFile *file = study_file_read(workload->study, error);
        if (!file)
            return FALSE;
        progress_expect("study", launches_of(project, file), GUESSED_LAUNCH_SECONDS);
    }
    return TRUE;
}

static gboolean enter(BuiltStudy *built, const Build *build, Serves serves, GError **error)
{
    if (!build)
        return TRUE;
    const Variant *variant = build->variant;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (void *)built->workload);
    Layout *layout = layout_new(
        build, kept_printf("%s-%u", built->workload->name, built->layouts->len), alone, error);
    if (!layout)
        return FALSE;
    g_ptr_array_add(built->layouts, layout);
    study_add_server(&built->study, variant_compiler_name(variant), variant->profile != NULL,
                     variant->copy ? variant->copy : BASELINE_COPY, serves);
    return TRUE;
}

/* The baseline's copy mode goes first, and runs the program's own contestants. */
static gboolean enter_all(BuiltStudy *built, const Builds *builds, const Lineup *lineup,
                          GError **error)
{
    const char *profile = lineup_profile_for(lineup, built->workload);
    FOR_EACH(const Variant *, baseline, lineup->baselines)
        for (guint is_profiled = 0; is_profiled < 2; is_profiled++) {
            const Variant *first = variant_with_profile(baseline, is_profiled ? profile : NULL);
            if (!enter(built, builds_usable(builds, first), SERVES_ALL, error))
                return FALSE;
            FOR_EACH(const char *, copy, lineup->copies)
                if (variant_with_copy(first, copy) != first &&
                    !enter(built, builds_usable(builds, variant_with_copy(first, copy)),
                           SERVES_OWN_COPY, error))
                    return FALSE;
        }
    return enter(built, builds_usable(builds, lineup->baselines->pdata[0]), SERVES_CONTROL, error);
}

static gboolean start_servers(Study *study, guint launch, GError **error)
{
    BuiltStudy *built = (BuiltStudy *)study;
    g_ptr_array_set_size(built->started, 0);
    if (launch > 0)
        progress_end("study");
    progress_begin("study", built->workload->name);
    if (!layouts_shuffle(built->layouts, study->track.random, error))
        return FALSE;
    FOR_EACH(CaseServer *, server, study->servers) {
        const Layout *layout = built->layouts->pdata[server_index];
        const guint seed = FIRST_MEASURING_SEED + launch * study->servers->len + server_index;
        Invocation given =
            workspace_invocation(built->workspace, layout->build, built->workload, seed, "study");
        given.build = layout->folder;
        Benchmark *benchmark = benchmark_start(given, built->workload->serve, error);
        if (!benchmark)
            return FALSE;
        g_ptr_array_add(built->started, benchmark);
        server->process = benchmark->server;
        server->log = given.log;
    }
    return TRUE;
}

gboolean studies_run(const Workspace *workspace, const Builds *builds, const Lineup *lineup,
                     Report *report, GPtrArray *races, GError **error)
{
    g_autoptr(GPtrArray) studies = project_workloads(workspace->project, workload_is_study);
    FOR_EACH(const Workload *, workload, studies) {
        const StudyFile *file = study_file_read(workload->study, error);
        g_autoptr(GPtrArray) layouts = g_ptr_array_new_with_free_func(layout_free);
        g_autoptr(GPtrArray) started = g_ptr_array_new_with_free_func(benchmark_free);
        BuiltStudy built = {.workspace = workspace, workload, layouts, started};
        built.study = (Study){.file = file, workload->slice, workload->timeout, start_servers};
        const double start = now();
        study_init(&built.study);
        if (!file || !enter_all(&built, builds, lineup, error) ||
            !study_race(&built.study, launches_of(workspace->project, file), error))
            return fail_within(error, "study %s: ", workload->name);
        progress_end("study");
        StudyFacts *facts = study_record(&built.study, RISK_OF_THE_STUDIES / studies->len);
        facts->workload = workload->name;
        facts->unit = workload->unit;
        facts->seconds = now() - start;
        g_ptr_array_add(report->studies, facts);
        FOR_EACH(Race *, point, built.study.points)
            point->stage = kept_printf("study %s", workload->name);
        g_ptr_array_extend(races, built.study.points, NULL, NULL);
    }
    return TRUE;
}
