/* SPDX-License-Identifier: BSD-3-Clause */
#include "bundle/adopt.h"

#include "base/console.h"
#include "base/files.h"
#include "bundle/bundle.h"
#include "toolchain/choice.h"

static gboolean trained_with(const json_t *build, const Compiler *compiler)
{
    g_autoptr(json_t) ours = compiler_to_json(compiler);
    const json_t *theirs = json_object_get(build, "compiler");
    for (const char *const *key = WORDS("family", "version", "target", "flags", "options"); *key;
         key++)
        if (!json_equal(json_object_get(ours, *key), json_object_get(theirs, *key)))
            return FALSE;
    return TRUE;
}

/* any_copy accepts a build with any copy mode. */
static const json_t *find_build(const json_t *bundle, const Compiler *compiler, const char *copy,
                                gboolean any_copy)
{
    JSON_FOR_EACH(build, json_object_get(bundle, "builds"))
        if (trained_with(build, compiler) &&
            (any_copy || g_str_equal(json_text(build, "copy"), copy ? copy : "")))
            return build;
    return NULL;
}

static char *describe_compiler(const json_t *compiler)
{
    g_autoptr(Strings) words = strings_from_json(json_object_get(compiler, "flags"));
    g_autofree char *flags = strings_join(words, " ");
    return g_strdup_printf("%s %s for %s%s%s", json_text(compiler, "family"),
                           json_text(compiler, "version"), json_text(compiler, "target"),
                           *flags ? " with " : "", flags);
}

static char *list_compilers(const json_t *bundle)
{
    g_autoptr(Strings) names = strings_new();
    JSON_FOR_EACH(build, json_object_get(bundle, "builds")) {
        g_autofree char *name = describe_compiler(json_object_get(build, "compiler"));
        strings_add_new(names, name);
    }
    return strings_join(names, " and ");
}

/* The default compilers come first, so that they keep the names that training gave them. */
static GPtrArray *find_installed(const json_t *bundle)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(compiler_free);
    g_autoptr(GPtrArray) installed = compilers_installed();
    while (installed->len > 0) {
        g_autoptr(Compiler) compiler = g_ptr_array_steal_index(installed, 0);
        const json_t *build = find_build(bundle, compiler, NULL, TRUE);
        const char *name = json_text(json_object_get(build, "compiler"), "name");
        if (!build || compiler->missing)
            continue;
        if (is_plain_name(name)) {
            g_free(compiler->name);
            compiler->name = g_strdup(name);
        }
        g_ptr_array_add(found, g_steal_pointer(&compiler));
    }
    return found;
}

static gboolean holds_a_winner(const json_t *bundle)
{
    return json_is_array(
        json_object_get(json_array_get(json_object_get(bundle, "builds"), 0), "steps"));
}

/* The compilers that a project names are those among which the winner was found. */
static void keep_winners_compiler(GPtrArray *compilers, const json_t *bundle)
{
    for (guint i = compilers->len; i-- > 0 && compilers->len > 1;)
        if (!find_build(bundle, compilers->pdata[i], NULL, TRUE))
            g_ptr_array_remove_index(compilers, i);
}

static gboolean adopt_compilers(Plan *plan, const json_t *bundle, GError **error)
{
    g_autoptr(Strings) specs = plan_compiler_specs(plan);
    g_autofree char *trained = list_compilers(bundle);
    const Project *project = plan->project;
    if (specs->len + project->marches->len + project->mtunes->len + project->varied->len == 0)
        plan->compilers = find_installed(bundle);
    else if (!plan_choose_compilers(plan, error))
        return FALSE;
    if (holds_a_winner(bundle))
        keep_winners_compiler(plan->compilers, bundle);
    FOR_EACH(const Compiler *, compiler, plan->compilers) {
        g_autoptr(json_t) json = compiler_to_json(compiler);
        g_autofree char *ours = describe_compiler(json);
        if (!find_build(bundle, compiler, NULL, TRUE))
            return fail(error,
                        "the bundle was trained with %s, and %s is %s; build with the same "
                        "compiler, or train again",
                        trained, compiler->name, ours);
    }
    return plan->compilers->len > 0 ||
           fail(error,
                "the bundle was trained with %s, which is not on PATH; install it, name it "
                "with --cc, or train again",
                trained);
}

static gboolean adopt_copies(Plan *plan, const json_t *bundle, GError **error)
{
    Strings *named = plan->project->copies;
    if (holds_a_winner(bundle))
        g_ptr_array_set_size(named, 0);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    FOR_EACH(const char *, name, named)
        g_ptr_array_add(wanted, (void *)copy_mode_find(name));
    JSON_FOR_EACH(build, json_object_get(bundle, "builds")) {
        const char *copy = copy_mode_find(json_text(build, "copy"));
        const gboolean is_wanted = !copy || named->len == 0 ||
                                   g_ptr_array_find(wanted, copy, NULL) ||
                                   (plan_measures(plan) && g_str_equal(copy, BASELINE_COPY));
        if (is_wanted && !g_ptr_array_find(plan->copies, copy, NULL))
            g_ptr_array_add(plan->copies, (void *)copy);
    }
    FOR_EACH(const char *, copy, wanted)
        if (!g_ptr_array_find(plan->copies, copy, NULL) &&
            !g_ptr_array_find(plan->copies, NULL, NULL))
            return fail(error,
                        "the bundle has no profile for the copy mode '%s'; train with that --copy",
                        (const char *)named->pdata[copy_index]);
    return TRUE;
}

gboolean adopt_choices(Plan *plan, const json_t *bundle, GError **error)
{
    g_autoptr(Strings) profiles = strings_from_json(json_object_get(bundle, "profiles"));
    strings_add_all(plan->profiles, strings_vector(profiles));
    if (!g_str_equal(json_text(bundle, "source"), plan->source.fingerprint))
        note("the sources have changed since the bundle was trained");
    return adopt_copies(plan, bundle, error) && adopt_compilers(plan, bundle, error);
}

/* Options that only one side knows come from another version of Meson, or of the project. */
static gboolean compare_options(const json_t *theirs, json_t *ours, GError **error)
{
    g_autoptr(Strings) differences = strings_new();
    const char *name;
    const json_t *value;
    json_object_foreach(ours, name, value)
        if (json_object_get(theirs, name) && !json_equal(value, json_object_get(theirs, name)))
            strings_addf(differences, "%s is '%s' here and was '%s'", name,
                         json_string_value(value), json_text(theirs, name));
    g_autofree char *list = strings_join(differences, "; ");
    return !*list || fail(error,
                          "the bundle was trained with other options: %s. Give the same "
                          "options (-DNAME=VALUE), or train again",
                          list);
}

static gboolean unpack(json_t *files, const char *folder, GError **error)
{
    if (!folder_renew(folder, error))
        return FALSE;
    const char *name;
    const json_t *text;
    json_object_foreach(files, name, text) {
        gsize size = 0;
        g_autofree guchar *data = g_base64_decode(json_string_value(text), &size);
        g_autofree char *path = path_join(folder, name);
        if (!file_write(path, (const char *)data, (gssize)size, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean adopt_steps(const Plan *plan, const json_t *build, Variant *variant, GError **error)
{
    g_autoptr(Strings) names = strings_from_json(json_object_get(build, "steps"));
    g_autofree char *folder = out_path(plan->out, "work/step-probe");
    FOR_EACH(const char *, name, names) {
        const Step *step = step_find(variant->compiler->family, name);
        if (!step)
            return fail(error, "the bundle takes the unknown step '%s'; upgrade pktpgo", name);
        g_autofree char *obstacle = step_obstacle(step, variant->compiler, folder);
        if (obstacle)
            return fail(error, "the bundle needs %s, and %s", step->title, obstacle);
        g_ptr_array_add(variant->steps, (void *)step);
    }
    return TRUE;
}

gboolean adopt_profiles(const Plan *plan, const json_t *bundle, const GPtrArray *variants,
                        GError **error)
{
    FOR_EACH(Variant *, variant, variants) {
        const json_t *build = find_build(bundle, variant->compiler, variant->copy, FALSE);
        g_autoptr(json_t) options = bundle_options(plan, variant);
        g_autofree char *folder = variant_profile_folder(variant);
        if (!build)
            return fail(error, "the bundle has no profile for %s; train again", variant->id);
        if (!compare_options(json_object_get(build, "options"), options, error) ||
            !adopt_steps(plan, build, variant, error) ||
            !unpack(json_object_get(json_object_get(build, "profiles"), variant->profile), folder,
                    error))
            return FALSE;
    }
    return TRUE;
}
