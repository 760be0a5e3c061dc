/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/recipe.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/interrupt.h"
#include "guide/guide.h"
#include "stages/rules.h"

/* With its own headers, a recipe gives the same code under a later pktpgo. */
static gboolean write_parts(const Run *run, const Build *build, const char *folder, GError **error)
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
           rules_write(folder, rules, error) &&
           bundle_write(run->bundle, kept_printf("%s/pktpgo.bundle", folder), error);
}

static gboolean follow(const Workspace *workspace, const Build *build, const char *file,
                       GError **error)
{
    BuildFolder folder = build->folder;
    folder.path = kept_take(out_path(workspace->out, "builds/recipe"));
    g_autofree char *log = out_new_log(workspace->out, "recipe", build->variant->id);
    if (!folder_remove(folder.path, error) ||
        !workspace->builder->follow_recipe(&folder, file, build->facts->programs, log, error))
        return FALSE;
    FOR_EACH(const char *, program, build->facts->programs) {
        const char *measured = kept_path(build->folder.path, program);
        const char *rebuilt = kept_path(folder.path, program);
        if (!g_str_equal(file_state(measured, G_MAXOFFSET), file_state(rebuilt, G_MAXOFFSET)))
            return fail(error,
                        "%s differs from %s; the project may put its build folder or the "
                        "time into its programs",
                        path_shown(rebuilt), path_shown(measured));
    }
    return TRUE;
}

RecipeFacts *recipe_write(const Run *run, const Build *build, GError **error)
{
    const Workspace *workspace = &run->workspace;
    g_autofree char *folder = out_path(workspace->out, RECIPE_IN_OUT);
    const char *file = write_parts(run, build, folder, error)
                           ? workspace->builder->write_recipe(&build->folder, folder, error)
                           : NULL;
    if (!file)
        return NULL;
    progress_begin("build", "the recipe");
    g_autoptr(GError) cause = NULL;
    const gboolean reproduces = follow(workspace, build, file, &cause);
    progress_end("build");
    if (!interrupt_check(error))
        return NULL;
    if (!reproduces)
        warn("the recipe did not give the winner's programs byte for byte: %s", cause->message);
    return KEPT(RecipeFacts, file + strlen(workspace->out->path) + 1, reproduces);
}
