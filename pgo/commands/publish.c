/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/publish.h"

#include "base/console.h"
#include "base/files.h"
#include "base/replacement.h"
#include "race/samples.h"
#include "report/report.h"
#include "stages/deliver.h"
#include "toolchain/compiler.h"
#include "toolchain/family.h"

#include <stdio.h>
#include <utime.h>

/* Where a measured report goes when one without figures takes its place. */
#define MEASURED "measured"

static void add_winner(const Run *run, const char *workload, const char *id)
{
    const Variant *variant = build_named(run->builds, id)->variant;
    const BundledBuild *bundled = bundle_find(run->bundle, variant, TRUE);
    g_ptr_array_add(run->bundle->winners,
                    KEPT(BundledWinner, workload,
                         bundled ? bundled->compiler->name : variant_compiler_name(variant),
                         variant->copy, variant->profile));
}

void run_note_winners(const Run *run)
{
    run->bundle->winners = kept_list();
    add_winner(run, NULL, run->report->delivered->variant);
    FOR_EACH(const NamedText *, own, run->report->delivered->workloads)
        add_winner(run, own->name, own->text);
}

static WorkloadFacts *describe_workload(const Workload *workload)
{
    return KEPT(WorkloadFacts, workload->name, workload->twin_of, workload->description,
                workload->traffic ? kept_take(traffic_to_list(workload->traffic)) : NULL,
                workload->unit, workload->lower_is_better ? "lower" : "higher", workload->weight,
                workload_is_trained(workload), workload_is_measured(workload), workload->cores);
}

/* Without a benchmark, a baseline is built only to try the checks, unless it is delivered. */
static gboolean is_reported(const Run *run, const Variant *variant)
{
    return builds_find(run->builds, variant) &&
           (!variant_is_baseline(variant) || run->races->len > 0 ||
            run->report->delivered->from_bundle);
}

static VariantFacts *describe_variant(const Run *run, const Build *build)
{
    const Builds *builds = run->builds;
    const Variant *variant = build->variant, *baseline = variant_baseline(variant);
    g_autoptr(Strings) steps = variant_step_names(variant);
    VariantFacts *facts = kept(g_memdup2(build->facts, sizeof *facts));
    facts->id = variant->id;
    facts->compiler = variant_compiler_name(variant);
    facts->family = variant->compiler->family->name;
    facts->copy = !variant->copy && builds_guidings(builds)->len > 0 ? "cc" : variant->copy;
    facts->profile = variant->profile;
    facts->build_dir = kept_printf("builds/%s", variant->id);
    facts->baseline = is_reported(run, baseline) ? baseline->id : NULL;
    facts->tag = kept_take(strings_join(steps, "."));
    return facts;
}

static void complete_report(const Run *run)
{
    Report *report = run->report;
    const Project *project = run->workspace.project;
    const GPtrArray *builds = builds_list(run->builds);
    FOR_EACH(const Variant *, baseline, run->lineup->baselines) {
        g_ptr_array_add(report->compilers, compiler_describe(baseline));
        FOR_EACH(const Build *, build, builds)
            if (variant_baseline(build->variant) == baseline && is_reported(run, build->variant))
                g_ptr_array_add(report->variants, describe_variant(run, build));
    }
    FOR_EACH(const Guiding *, guiding, builds_guidings(run->builds))
        if (guiding->guide->format > 1)
            g_ptr_array_add(report->guides, (void *)guiding->guide);
    FOR_EACH(const Workload *, workload, project->workloads)
        g_ptr_array_add(report->workloads, describe_workload(workload));
    const Configuration *configuration =
        build_named(run->builds, report->delivered->variant)->configuration;
    report->project =
        KEPT(ProjectFacts, project->name, run->workspace.survey->source.fingerprint,
             project->options, project->only, configuration->code_flags, configuration->options);
    report->dpdk = configuration->dpdk;
    report->profiles = run->lineup->profiles;
    report->warnings = (Strings *)warnings_so_far();
}

static gboolean keep_measured(const Replacement *replacement, GError **error)
{
    g_autoptr(Strings) names = folder_list(replacement->folder);
    FOR_EACH(const char *, name, names) {
        g_autofree char *from = path_join(replacement->folder, name);
        g_autofree char *to = path_join(replacement->successor, MEASURED, name);
        if (path_is_file(from) && !file_copy(from, to, error))
            return FALSE;
    }
    note("the measured report is of other programs, and is kept in %s/" MEASURED,
         path_shown(replacement->folder));
    return TRUE;
}

static gboolean write_report(const Run *run, const Replacement *replacement, const Report *measured,
                             GError **error)
{
    g_autoptr(Strings) replaced = strings_new();
    g_autoptr(Strings) files = folder_find(replacement->folder, "");
    FOR_EACH(const char *, file, files)
        if (g_str_equal(file, SAMPLES_FILE) ||
            (path_is_within(file, MEASURED) && run->races->len > 0))
            strings_add(replaced, file);
    g_autoptr(GPtrArray) races = g_ptr_array_copy(run->races, NULL, NULL);
    FOR_EACH(const Guiding *, guiding, builds_guidings(run->builds))
        g_ptr_array_extend(races, guiding->races, NULL, NULL);
    return report_write(run->report, replacement->successor, error) &&
           samples_write(races, replacement->successor, error) &&
           (!measured || keep_measured(replacement, error)) &&
           replacement_keep_others(replacement, replaced, error);
}

/* The earlier report, if it has figures and this run has none. */
static const Report *find_measured(const Run *run)
{
    const Report *earlier =
        run->races->len == 0
            ? report_read(kept_take(out_path(run->workspace.out, "report/report.json")), NULL)
            : NULL;
    return earlier && earlier->results->len > 0 && earlier->delivered ? earlier : NULL;
}

static void print_summary(const Run *run, const Report *report)
{
    const char *out = run->workspace.out->path;
    const char *bin = path_shown(kept_printf("%s/bin", out)),
               *recipe = kept_printf("%s/recipe", out);
    if (path_is_folder(recipe) && !report->tune)
        note("%s is replaced; %s is still the recipe of the earlier tuning", bin,
             path_shown(recipe));
    progress_finish();
    g_autofree char *summary = report_summary(report);
    printf("\n%s\nPrograms: %s\nReport:   %s\n", summary, bin,
           path_shown(kept_printf("%s/report", out)));
}

gboolean run_publish(const Run *run, GError **error)
{
    const char *out = run->workspace.out->path;
    g_autoptr(Replacement) bin = replacement_new(kept_printf("%s/bin", out), error);
    g_autoptr(Replacement) report =
        bin ? replacement_new(kept_printf("%s/report", out), error) : NULL;
    g_autoptr(Strings) earlier = bin ? delivered_files(bin->folder) : NULL;
    if (!report || !deliver(run->builds, run->report->delivered, bin->successor, error) ||
        !replacement_keep_others(bin, earlier, error))
        return FALSE;
    complete_report(run);
    const Report *measured = find_measured(run);
    const gboolean still_holds =
        measured && g_str_equal(measured->delivered->digest, run->report->delivered->digest);
    if ((!still_holds && !write_report(run, report, measured, error)) || !run_remember(run, error))
        return FALSE;
    /* A report that is older than the remembered request counts as out of date. */
    utime(kept_printf("%s/report.json", report->successor), NULL);
    if (!replacement_swap(bin, error) || (!still_holds && !replacement_swap(report, error)))
        return FALSE;
    if (still_holds)
        note("these are the programs that were measured on %.10s, so their report stays",
             measured->date);
    print_summary(run, still_holds ? measured : run->report);
    return TRUE;
}

gboolean run_publish_again(const Run *run, Report *report, GError **error)
{
    g_autoptr(Replacement) folder =
        replacement_new(kept_take(out_path(run->workspace.out, "report")), error);
    g_autoptr(Strings) nothing = strings_new();
    return folder && report_write(report, folder->successor, error) &&
           replacement_keep_others(folder, nothing, error) && replacement_swap(folder, error);
}
