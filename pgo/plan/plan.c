/* SPDX-License-Identifier: BSD-3-Clause */
#include "plan/plan.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/stamp.h"
#include "config/machine_file.h"
#include "toolchain/choice.h"
#include "toolchain/vary.h"

static char *fingerprint_support(void)
{
    g_autoptr(Strings) parts = strings_new();
    strings_add_all(parts, WORDS("wrappers", "src/copy"));
    g_autofree char *files = source_survey(installation_support(), parts).fingerprint;
    return fingerprint_of(WORDS(installation_version(), installation_tools(), files));
}

Plan *plan_new(Project *project)
{
    Plan *plan = g_new(Plan, 1);
    *plan =
        (Plan){.project = project,
               .copies = g_ptr_array_new(),
               .profiles = strings_new(),
               .source = source_survey(project->folder, project->sources),
               .support_fingerprint = fingerprint_support(),
               .exe_wrapper = machine_file_entry(project->cross_files, "binaries", "exe_wrapper"),
               .variants = g_ptr_array_new_with_free_func(variant_free),
               .time_limit = G_MAXDOUBLE};
    return plan;
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->variants);
    g_ptr_array_unref(plan->exe_wrapper);
    g_ptr_array_unref(plan->profiles);
    g_ptr_array_unref(plan->copies);
    g_clear_pointer(&plan->compilers, g_ptr_array_unref);
    g_clear_pointer(&plan->out, out_free);
    g_free(plan->source.fingerprint);
    g_free(plan->support_fingerprint);
    project_free(plan->project);
    g_free(plan);
}

gboolean plan_measures(const Plan *plan)
{
    g_autoptr(GPtrArray) measured = project_workloads(plan->project, workload_is_measured);
    return measured->len > 0;
}

Strings *plan_compiler_specs(const Plan *plan)
{
    const Project *project = plan->project;
    const gboolean is_cross = project->cross_files->len > 0;
    g_autoptr(Strings) named = machine_file_entry(
        is_cross ? project->cross_files : project->native_files, "binaries", "c");
    Strings *specs = strings_new();
    strings_add_all(specs, strings_vector(project->compilers));
    if (specs->len == 0 && named->len > 0)
        g_ptr_array_add(specs, strings_to_command(named));
    if (specs->len == 0 && g_getenv("CC") && *g_getenv("CC"))
        strings_add(specs, g_getenv("CC"));
    return specs;
}

gboolean plan_choose_compilers(Plan *plan, GError **error)
{
    const Project *project = plan->project;
    g_autoptr(Strings) specs = plan_compiler_specs(plan);
    /* With nothing to choose between them by, a second compiler would only cost time. */
    plan->compilers = compilers_choose(specs, plan_measures(plan) && !project->quick, error);
    return plan->compilers &&
           compilers_vary_flag(plan->compilers, "-march", project->marches, error) &&
           compilers_vary_flag(plan->compilers, "-mtune", project->mtunes, error) &&
           compilers_vary_options(plan->compilers, project->varied, error);
}

static void add_copy(Plan *plan, const char *mode)
{
    if (!g_ptr_array_find(plan->copies, mode, NULL))
        g_ptr_array_add(plan->copies, (void *)mode);
}

static gboolean choose_copies(Plan *plan, GError **error)
{
    const Strings *named = plan->project->copies;
    if (plan_measures(plan) || named->len == 0)
        add_copy(plan, copy_mode_find(BASELINE_COPY));
    if (plan_measures(plan) && named->len == 0)
        add_copy(plan, copy_mode_find("cc"));
    if (plan->project->tunes && named->len == 0) {
        add_copy(plan, copy_mode_find(GUIDED_COPY));
        add_copy(plan, copy_mode_find("pktcpy"));
    }
    FOR_EACH(const char *, name, named) {
        g_autofree char *known = g_strjoinv(", ", (char **)copy_mode_names());
        if (!copy_mode_find(name))
            return fail_usage(error,
                              "unknown copy mode '%s'; the modes are: %s. Plain memcpy is cc", name,
                              known);
        add_copy(plan, copy_mode_find(name));
    }
    if (plan->source.uses_dpdk)
        return TRUE;
    if (named->len > 0)
        warn("the copy mode reaches no file: nothing in this project includes rte_memcpy.h");
    g_ptr_array_set_size(plan->copies, 0);
    add_copy(plan, NULL);
    return TRUE;
}

/* A workload's own profile is worth a build only if it can be judged on that workload. */
static gboolean choose_profiles(Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) trained = project_workloads(plan->project, workload_is_trained);
    if (trained->len == 0)
        return fail_usage(error, "there is nothing to train on; give --train 'COMMAND', or write "
                                 "a project file with 'pktpgo init'");
    const gboolean compares_profiles = !plan->project->tunes && !plan->project->quick;
    if (trained->len > 1)
        strings_add(plan->profiles, MIX_PROFILE);
    FOR_EACH(const Workload *, workload, trained)
        if (trained->len == 1 ||
            (workload->own_profile && workload_is_measured(workload) && compares_profiles))
            strings_add(plan->profiles, workload->name);
    return TRUE;
}

gboolean plan_choose(Plan *plan, GError **error)
{
    return choose_profiles(plan, error) && choose_copies(plan, error) &&
           plan_choose_compilers(plan, error);
}

static char *name_variant(const Compiler *compiler, const char *const *parts, gsize count)
{
    GString *id = g_string_new(compiler->name);
    for (gsize i = 0; i < count; i++)
        if (parts[i])
            g_string_append_printf(id, ".%s", parts[i]);
    return g_string_free(id, FALSE);
}

static char *variant_id(const Compiler *compiler, const char *copy, Stage stage,
                        const char *profile, const char *tag)
{
    const char *parts[] = {copy, stage == STAGE_INSTRUMENT ? "instrumented" : profile, tag};
    return name_variant(compiler, parts, G_N_ELEMENTS(parts));
}

Variant *plan_find_id(const Plan *plan, const char *id)
{
    FOR_EACH(Variant *, variant, plan->variants)
        if (g_str_equal(variant->id, id))
            return variant;
    return NULL;
}

Variant *plan_find(const Plan *plan, const Compiler *compiler, const char *copy, Stage stage,
                   const char *profile)
{
    g_autofree char *id = variant_id(compiler, copy, stage, profile, NULL);
    return plan_find_id(plan, id);
}

Variant *plan_add(Plan *plan, const Compiler *compiler, const char *copy, Stage stage,
                  const char *profile, const char *tag)
{
    g_autofree char *id = variant_id(compiler, copy, stage, profile, tag);
    if (plan_find_id(plan, id))
        return plan_find_id(plan, id);
    g_autofree char *group = name_variant(compiler, &copy, 1);
    Variant *variant = g_new(Variant, 1);
    *variant = (Variant){.id = g_strdup(id),
                         .folder = out_path(plan->out, "builds/%s", id),
                         .compiler = compiler,
                         .copy = copy,
                         .stage = stage,
                         .profile = g_strdup(profile),
                         .profiles = out_path(plan->out, "profiles/%s", group),
                         .compile_flags = strings_new(),
                         .link_flags = strings_new(),
                         .steps = g_ptr_array_new()};
    g_ptr_array_add(plan->variants, variant);
    variant->baseline = plan_find(plan, compiler, copy ? BASELINE_COPY : NULL, STAGE_PLAIN, NULL);
    return variant;
}

void plan_add_stage(Plan *plan, Stage stage)
{
    FOR_EACH(const Compiler *, compiler, plan->compilers) {
        if (stage == STAGE_PLAIN && plan->copies->pdata[0])
            plan_add(plan, compiler, copy_mode_find(BASELINE_COPY), stage, NULL, NULL);
        FOR_EACH(const char *, copy, plan->copies)
            for (guint i = 0; i < (stage == STAGE_USE ? plan->profiles->len : 1); i++)
                plan_add(plan, compiler, copy, stage,
                         stage == STAGE_USE ? plan->profiles->pdata[i] : NULL, NULL);
    }
}

GPtrArray *plan_variants_at(const Plan *plan, Stage stage)
{
    GPtrArray *variants = g_ptr_array_new();
    FOR_EACH(Variant *, variant, plan->variants)
        if (variant->stage == stage)
            g_ptr_array_add(variants, variant);
    return variants;
}

/* In the order in which a report lists them. */
GPtrArray *plan_candidates(const Plan *plan)
{
    GPtrArray *variants = g_ptr_array_new();
    FOR_EACH(const Compiler *, compiler, plan->compilers)
        FOR_EACH(Variant *, variant, plan->variants)
            if (variant->compiler == compiler && variant_is_candidate(variant))
                g_ptr_array_add(variants, variant);
    return variants;
}
