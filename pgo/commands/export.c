/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo export: the delivered build's recipe, for a packager who has no pktpgo. */
#include "commands/commands.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/replacement.h"
#include "commands/recipe.h"
#include "commands/run.h"
#include "stages/deliver.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    EXPORT_FORMAT = 1
};

static gboolean check_folder(const char *folder, GError **error)
{
    g_autoptr(Strings) names = folder_list(folder);
    return (!path_is_file(folder) && (names->len == 0 || strings_contain(names, EXPORT_MARK))) ||
           fail_usage(error,
                      "%s holds other things than an export, and was left alone; name a "
                      "new folder",
                      path_shown(folder));
}

/* Each pair of words is a placeholder and its text. */
static gboolean fill_in(const char *template, const char *path, const char *const *words,
                        GError **error)
{
    g_autofree char *blank = NULL;
    if (!g_file_get_contents(kept_path(installation_support(), "templates/export", template),
                             &blank, NULL, error))
        return FALSE;
    g_autoptr(GString) text = g_string_new(blank);
    for (; *words; words += 2)
        g_string_replace(text, words[0], words[1], 0);
    return file_write(path, text->str, -1, error);
}

static gboolean write_compiler(const Variant *variant, const char *program, const char *path,
                               GError **error)
{
    g_autoptr(Strings) words = variant_compiler_flags(variant);
    g_ptr_array_insert(words, 0, g_strdup(program));
    return fill_in("cc.sh", path, WORDS("@COMPILER@", kept_take(strings_to_command(words))),
                   error) &&
           (chmod(path, 0755) == 0 || fail_on_path(error, "write", path));
}

static gboolean write_readme(const Build *build, const char *folder, const char *file,
                             GError **error)
{
    const Variant *variant = build->variant;
    g_autoptr(Strings) flags = strings_new();
    FOR_EACH(const char *, flag, build->facts->flags)
        strings_add(flags, flag);
    return fill_in("README.md", kept_path(folder, "README.md"),
                   WORDS("@VARIANT@", variant->id, "@BANNER@", variant->compiler->banner, "@KIND@",
                         kept_take(path_stem(file)), "@FLAGS@",
                         kept_take(strings_to_command(flags)), "@BOLT@",
                         variant->steps[STEP_BOLT]
                             ? " It also needs the `llvm-bolt` that `pktpgo.rules` names."
                             : ""),
                   error);
}

/* The build system's part may name the folder, so it is written once that is in place. */
static const char *write_export(const Run *run, const Build *build, const char *target,
                                GError **error)
{
    const Compiler *compiler = build->variant->compiler;
    g_autoptr(Replacement) replacement = replacement_new(target, error);
    const char *folder = replacement ? replacement->successor : NULL;
    g_autoptr(json_t) mark = json_pack("{si so}", "format", EXPORT_FORMAT, "variant",
                                       json_from_text(build->variant->id));
    g_autoptr(Strings) earlier = folder_find(target, "");
    for (guint i = earlier->len; i-- > 0;)
        if (!g_regex_match_simple("^(profile|support|launcher)/", earlier->pdata[i], G_REGEX_RAW,
                                  0))
            g_ptr_array_remove_index(earlier, i);
    if (!folder || !recipe_write_parts(run, build, folder, error) ||
        !folder_copy(kept_path(installation_support(), "wrappers/cc"),
                     kept_path(folder, "launcher"), error) ||
        !fill_in("LICENSE", kept_path(folder, "LICENSE"), (const char *const[]){NULL}, error) ||
        !write_compiler(build->variant, compiler->program, kept_path(folder, EXPORTED_CC), error) ||
        !write_compiler(build->variant, compiler->cxx_program, kept_path(folder, EXPORTED_CXX),
                        error) ||
        !file_write_json(kept_path(folder, EXPORT_MARK), mark, error) ||
        !replacement_keep_others(replacement, earlier, error) ||
        !replacement_swap(replacement, error))
        return NULL;
    const char *file = run->workspace.builder->write_export(&build->folder, target, error);
    return file && write_readme(build, target, file, error) ? file : NULL;
}

static const Build *find_build(Run *run, GError **error)
{
    if (!run_build_from_bundle(run, error))
        return NULL;
    const Build *build = build_named(run->builds, run->report->delivered->variant);
    const char *bin = kept_take(out_path(run->workspace.out, "bin"));
    if (variant_is_baseline(build->variant))
        return null_after(fail(error, "no tuned build won, so there is nothing to export; package "
                                      "the project as it is"));
    if (path_is_folder(bin) &&
        delivered_find_other(bin, build->folder.path, build->facts->programs))
        warn("the exported build is not byte for byte the one in %s; the project may have changed "
             "since, or may put the time into its programs",
             path_shown(bin));
    return build;
}

gboolean command_export(Arguments *arguments, GError **error)
{
    if (arguments->operands->len == 0)
        return fail_usage(error, "give a folder to write: pktpgo export FOLDER");
    const char *folder = kept_take(path_resolve(arguments->operands->pdata[0]));
    g_ptr_array_set_size(arguments->operands, 0);
    g_autoptr(Run) run =
        check_folder(folder, error) ? run_open(arguments, START_FROM_BUNDLE, error) : NULL;
    const Build *build = run ? find_build(run, error) : NULL;
    const char *file = build ? write_export(run, build, folder, error) : NULL;
    const char *difference = NULL;
    if (!file)
        return FALSE;
    if (!recipe_prove(run, build, (Following){folder, .file = file},
                      run->workspace.builder->follow_export, &difference, error))
        return fail_within(error,
                           "%s is written, but building from it failed: ", path_shown(folder));
    if (difference)
        warn("building from the export did not give the same programs: %s", difference);
    progress_finish();
    printf("Exported %s to %s.%s\nIts README.md says how to build from it.\n", build->variant->id,
           path_shown(folder),
           difference ? "" : " A build from there gave the same programs, byte for byte.");
    return TRUE;
}
