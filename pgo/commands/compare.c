/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo compare: revisions of a project in one race. docs/compare.md has the method. */
#include "commands/commands.h"

#include "base/console.h"
#include "commands/compare/programs.h"
#include "commands/compare/revisions.h"
#include "commands/publish.h"
#include "revisions/changes.h"
#include "revisions/checkout.h"
#include "revisions/tree.h"

static const Source *check_out(const Run *run, const Repository *repository, const Change *change,
                               const GPtrArray *earlier, GError **error)
{
    const Out *out = run->workspace.out;
    Revision *revision = change->revision;
    const Source *parent = earlier->len ? earlier->pdata[change->parent] : NULL;
    const char *clone = tree_clone(out, revision->name), *top = repository->top;
    progress_begin("check out", revision->name);
    if (parent && change->patches)
        revision->commit =
            checkout_patched(top, parent->revision->commit, change->patches, clone, error);
    else if (revision->commit)
        revision->commit = checkout_commit(top, revision->commit, clone, error);
    else
        revision->commit = checkout_working_tree(top, out->path, clone, error);
    progress_end("check out");
    return revision->commit
               ? tree_survey(run->workspace.project, repository, out, revision, parent, error)
               : NULL;
}

/* In order, since each takes objects from its parent. Among several, one that fails is left out. */
static gboolean build_all(const Run *run, const GPtrArray *sources, GError **error)
{
    guint changes_built = 0;
    FOR_EACH(const Source *, source, sources) {
        const GPtrArray *variants = revisions_variants(run->lineup->all, source);
        const Patience patience = {.drops_failures = source->parent && sources->len > 2};
        if (!builds_ensure_whole(run->builds, variants, patience, error))
            return FALSE;
        changes_built += source->parent && builds_usable_among(run->builds, variants)->len > 0;
    }
    return changes_built > 0 ||
           fail(error, "no change was built and passed its check; see the warnings above");
}

static gboolean compare(Run *run, const Repository *repository, const GPtrArray *changes,
                        GError **error)
{
    GPtrArray *sources = kept_list(), *variants = kept_list();
    if (run->arguments->request->trains && run->lineup->profiles->len == 0)
        return fail_usage(error, "--pgo has nothing to train on; give --train 'COMMAND'");
    FOR_EACH(const Change *, change, changes) {
        const Source *source = check_out(run, repository, change, sources, error);
        if (!source)
            return FALSE;
        g_ptr_array_add(sources, (void *)source);
        g_ptr_array_extend(variants, revisions_variants(run->lineup->all, source), NULL, NULL);
    }
    trees_forget_others(run->workspace.out);
    return revisions_begin(run, sources->pdata[0], variants, error) &&
           build_all(run, sources, error) && revisions_race(run, sources, variants, error) &&
           publish_comparison(run->workspace.out, run->report, run->races, error);
}

gboolean command_compare(Arguments *arguments, GError **error)
{
    if (programs_given(arguments)->len > 0)
        return programs_compare(arguments, error);
    if (arguments->operands->len == 0)
        return fail_usage(error, "give a project and what to compare: pktpgo compare DIR BASE "
                                 "[CHANGE]...; or --command twice");
    const char *const *operands = strings_vector(arguments->operands);
    const Repository *repository = repository_find(operands[0], error);
    const GPtrArray *changes = repository ? changes_read(repository, operands + 1, error) : NULL;
    arguments->request->compares = TRUE;
    arguments->request->trains = arguments_value(arguments, "pgo", NULL) != NULL;
    g_autoptr(Run) run = changes ? run_open(arguments, START_AFRESH, error) : NULL;
    return run && compare(run, repository, changes, error) &&
           judge_speed(arguments, run->report, error);
}
