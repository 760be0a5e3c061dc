/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/recipe.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "build/meson.h"
#include "build/rules.h"
#include "build/settings.h"
#include "bundle/bundle.h"
#include "config/machine_file.h"
#include "guide/guide.h"

#include <string.h>

static const char *kind_of_file(const Plan *plan)
{
    return plan->project->cross_files->len > 0 ? "cross" : "native";
}

/* The command that a packager runs, but for the build folder. */
static Strings *setup_options(const Plan *plan, const char *file)
{
    Strings *words = meson_machine_files(plan->project);
    strings_addf(words, "--%s-file=%s", kind_of_file(plan), file);
    return words;
}

static void add_compiler(GString *text, const char *language, const char *program,
                         const Compiler *compiler)
{
    g_autoptr(Strings) words = strings_new();
    strings_add(words, program);
    strings_add_all(words, strings_vector(compiler->flags));
    g_autofree char *list = machine_file_list(words);
    g_string_append_printf(text, "%s = [wrapper, '--rules=' + recipe / '" RULES_FILE "'] + %s\n",
                           language, list);
}

static void add_text(GString *text, const char *key, const char *value)
{
    g_autofree char *quoted = machine_file_text(value);
    g_string_append_printf(text, "%s = %s\n", key, quoted);
}

static char *machine_file(const Plan *plan, const Variant *variant, const char *folder)
{
    const Compiler *compiler = variant->compiler;
    g_autofree char *wrapper = path_join(installation_tools(), "pktpgo-cc");
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "# Builds %s, the winner of 'pktpgo tune', with %s %s:\n"
                           "#   meson setup BUILD SOURCE --%s-file THIS-FILE && ninja -C BUILD\n"
                           "# On another machine, set these two paths.\n[constants]\n",
                           variant->id, compiler->name, compiler->version, kind_of_file(plan));
    add_text(text, "recipe", folder);
    add_text(text, "wrapper", wrapper);
    g_string_append(text, "\n[binaries]\n");
    add_compiler(text, "c", compiler->program, compiler);
    add_compiler(text, "cpp", compiler->cxx_program, compiler);
    if (compiler->archiver)
        add_text(text, "ar", compiler->archiver);
    settings_write(plan, variant, text);
    return g_string_free(text, FALSE);
}

/* With its own headers, a recipe gives the same code under a later pktpgo. */
static gboolean copy_support(const char *folder, GError **error)
{
    for (const char *const *part = WORDS("wrappers/redirect", "src/copy"); *part; part++) {
        g_autofree char *from = path_join(installation_support(), *part);
        g_autofree char *to = path_join(folder, "support", *part);
        if (!folder_copy(from, to, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_parts(const Plan *plan, const Variant *variant, const json_t *record,
                            const char *folder, GError **error)
{
    g_autofree char *profile = variant_profile_folder(variant);
    g_autofree char *profile_copy = path_join(folder, "profile");
    g_autofree char *rules_path = path_join(folder, RULES_FILE);
    g_autofree char *bundle = path_join(folder, "pktpgo.bundle");
    g_autofree char *own_bundle = out_path(plan->out, BUNDLE_IN_OUT);
    g_autoptr(Strings) rules = rules_for_recipe(variant);
    g_autofree char *rules_text = strings_join(rules, "\n");
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (void *)variant);
    g_autofree char *guide = path_join(profile_copy, GUIDE_IN_BUILD);
    return folder_copy(profile, profile_copy, error) &&
           (!variant_is_guided(variant) || guide_write(plan->guide, guide, error)) &&
           copy_support(folder, error) && file_write(rules_path, rules_text, -1, error) &&
           bundle_write(plan, alone, record, bundle, error) && file_copy(bundle, own_bundle, error);
}

static gboolean is_same_file(const char *a, const char *b)
{
    g_autoptr(GMappedFile) left = g_mapped_file_new(a, FALSE, NULL);
    g_autoptr(GMappedFile) right = g_mapped_file_new(b, FALSE, NULL);
    g_autoptr(GBytes) left_bytes = left ? g_mapped_file_get_bytes(left) : NULL;
    g_autoptr(GBytes) right_bytes = right ? g_mapped_file_get_bytes(right) : NULL;
    return left && right && g_bytes_equal(left_bytes, right_bytes);
}

static gboolean rebuild(const Plan *plan, const Variant *variant, const char *file, GError **error)
{
    g_autofree char *build = out_path(plan->out, "builds/recipe");
    g_autofree char *log = out_new_log(plan->out, "recipe", variant->id);
    g_autoptr(Strings) programs = strings_from_json(json_object_get(variant->facts, "programs"));
    g_autoptr(Strings) options = setup_options(plan, file);
    g_autoptr(Strings) setup = strings_new();
    g_autoptr(Strings) ninja = strings_new();
    g_autoptr(Strings) setenv = meson_environment(plan, variant);
    strings_add_all(
        setup, WORDS("meson", "setup", build, plan->project->folder, "-Dwrap_mode=nodownload"));
    strings_add_all(setup, strings_vector(options));
    strings_add_all(ninja, WORDS("ninja", "-C", build));
    strings_add_all(ninja, strings_vector(programs));
    if (!folder_remove(build, error) ||
        !process_run(&(ProcessSpec){strings_vector(setup), log, .setenv = setenv}, error) ||
        !process_run(&(ProcessSpec){strings_vector(ninja), log, .setenv = setenv}, error))
        return FALSE;
    FOR_EACH(const char *, program, programs) {
        g_autofree char *measured = path_join(variant->folder, program);
        g_autofree char *rebuilt = path_join(build, program);
        if (!is_same_file(measured, rebuilt))
            return fail(error,
                        "%s differs from %s; the project may put its build folder or the "
                        "time into its programs",
                        path_shown(rebuilt), path_shown(measured));
    }
    return TRUE;
}

gboolean recipe_remove(const Plan *plan, GError **error)
{
    g_autofree char *folder = out_path(plan->out, RECIPE_IN_OUT);
    return folder_remove(folder, error);
}

json_t *recipe_write(const Plan *plan, const Variant *variant, const json_t *record, GError **error)
{
    g_autofree char *folder = out_path(plan->out, RECIPE_IN_OUT);
    g_autofree char *file = g_strdup_printf("%s/%s.ini", folder, kind_of_file(plan));
    g_autofree char *text = machine_file(plan, variant, folder);
    if (!write_parts(plan, variant, record, folder, error) || !file_write(file, text, -1, error))
        return NULL;
    progress_begin("build", "the recipe");
    g_autoptr(GError) cause = NULL;
    const gboolean reproduces = rebuild(plan, variant, file, &cause);
    progress_end("build");
    if (!interrupt_check(error))
        return NULL;
    if (!reproduces)
        warn("the recipe did not give the winner's programs byte for byte: %s", cause->message);
    return json_pack("{ss sb}", "file", file + strlen(plan->out->path) + 1, "reproduces",
                     reproduces);
}
