/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/recipe.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/interrupt.h"
#include "guide/guide.h"
#include "stages/rules.h"

/* With its own headers, a recipe gives the same code under a later pktpgo. */
gboolean recipe_write_parts(const Run *run, const Build *build, const char *folder, GError **error)
{
    for (const char *const *part = WORDS("wrappers/redirect", "src/copy"); *part; part++)
        if (!folder_copy(kept_printf("%s/%s", installation_support(), *part),
                         kept_printf("%s/support/%s", folder, *part), error))
            return FALSE;
    g_autoptr(Strings) rules = rules_for_recipe(build);
    const char *profile = kept_path(folder, "profile");
    return (build->variant->profile
                ? folder_copy(workspace_profile(&run->workspace, build->variant), profile, error)
                : folder_make(profile, error)) &&
           (!build->guide ||
            guide_write(build->guide, kept_path(profile, GUIDE_IN_BUILD), error)) &&
           rules_write(folder, rules, error);
}

static const char *find_difference(const Build *build, const char *other)
{
    FOR_EACH(const char *, program, build->facts->programs) {
        const char *measured = kept_path(build->folder.path, program);
        const char *rebuilt = kept_path(other, program);
        if (!g_str_equal(file_state(measured, G_MAXOFFSET), file_state(rebuilt, G_MAXOFFSET)))
            return kept_printf("%s differs from %s; the project may put its build folder or the "
                               "time into its programs",
                               path_shown(rebuilt), path_shown(measured));
    }
    return NULL;
}

gboolean recipe_prove(const Run *run, const Build *build, Following following,
                      gboolean (*follow)(const BuildFolder *, Following, GError **),
                      const char **difference, GError **error)
{
    BuildFolder folder = build->folder;
    folder.path = kept_take(out_path(run->workspace.out, "builds/recipe"));
    following.programs = build->facts->programs;
    following.log = kept_take(out_new_log(run->workspace.out, "recipe", build->variant->id));
    progress_begin("build", "the recipe");
    const gboolean built = folder_remove(folder.path, error) && follow(&folder, following, error);
    progress_end("build");
    *difference = built ? find_difference(build, folder.path) : NULL;
    return built;
}

RecipeFacts *recipe_write(const Run *run, const Build *build, GError **error)
{
    const Workspace *workspace = &run->workspace;
    const char *folder = kept_take(out_path(workspace->out, RECIPE_IN_OUT));
    const char *file = recipe_write_parts(run, build, folder, error) &&
                               bundle_write(run->bundle, kept_path(folder, "pktpgo.bundle"), error)
                           ? workspace->builder->write_recipe(&build->folder, folder, error)
                           : NULL;
    if (!file)
        return NULL;
    g_autoptr(GError) cause = NULL;
    const char *fault = NULL;
    if (!recipe_prove(run, build, (Following){folder, file, .objects = build->objects},
                      workspace->builder->follow_recipe, &fault, &cause))
        fault = cause->message;
    if (!interrupt_check(error))
        return NULL;
    if (fault)
        warn("the recipe did not give the winner's programs byte for byte: %s", fault);
    return KEPT(RecipeFacts, file + strlen(workspace->out->path) + 1, .reproduces = !fault);
}
