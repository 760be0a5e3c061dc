/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/migrate/migrating.h"

#include "base/files.h"
#include "commands/compare/revisions.h"
#include "revisions/checkout.h"
#include "revisions/tree.h"

#include <sys/stat.h>

#define C_FILE "\\.([ch](c|h|pp|xx|\\+\\+)?|inc|inl)$"
#define DEFINES_OR_TESTS_IT "(^|/)(rte|test)_memcpy[^/]*$"

static gboolean is_in_scope(const Project *project, const char *name)
{
    FOR_EACH(const char *, path, project->only)
        if (path_is_within(name, path))
            return TRUE;
    return project->only->len == 0;
}

gboolean migrating_find_calls(Migrating *migrating, GError **error)
{
    const char *folder = migrating->base->folder;
    const Strings *names = git_lines(folder, WORDS("grep", "-lIE", "rte_(memcpy|mov[0-9])"), NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *text = NULL;
        if (!g_regex_match_simple(C_FILE, name, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
            g_regex_match_simple(DEFINES_OR_TESTS_IT, name, G_REGEX_RAW, 0))
            continue;
        if (!g_file_get_contents(kept_path(folder, name), &text, NULL, error))
            return FALSE;
        CallFile *file = calls_find(name, text);
        g_ptr_array_add(migrating->files, file);
        if (is_in_scope(migrating->run->workspace.project, name))
            g_ptr_array_extend(migrating->calls, file->calls, NULL, NULL);
    }
    FOR_EACH(const Call *, call, migrating->calls)
        g_ptr_array_add(migrating->facts->calls, call->facts);
    return TRUE;
}

GPtrArray *calls_with(const Migrating *migrating, const char *outcome)
{
    GPtrArray *found = kept_list();
    FOR_EACH(Call *, call, migrating->calls)
        if (g_str_equal(call->facts->outcome, outcome))
            g_ptr_array_add(found, call);
    return found;
}

GPtrArray *calls_that(const Migrating *migrating, gboolean (*test)(const Call *))
{
    GPtrArray *found = kept_list();
    FOR_EACH(Call *, call, migrating->calls)
        if (test(call))
            g_ptr_array_add(found, call);
    return found;
}

const char *migrating_clone(const Migrating *migrating, const char *name, GError **error)
{
    const char *clone = tree_clone(migrating->run->workspace.out, name);
    return checkout_commit(migrating->repository->top, migrating->base->revision->commit, clone,
                           error)
               ? clone
               : NULL;
}

const char *migrating_path(const Migrating *migrating, const char *clone, const CallFile *file)
{
    return kept_printf("%s/%s%s", clone, migrating->repository->prefix, file->name);
}

gboolean migrating_write(const Migrating *migrating, const char *clone, const CallFile *file,
                         const char *text, GError **error)
{
    const char *path = migrating_path(migrating, clone, file);
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_on_path(error, "read", path);
    return file_write(path, text, -1, error) &&
           (chmod(path, status.st_mode) == 0 || fail_on_path(error, "write", path));
}

const Source *migrating_survey(const Migrating *migrating, const char *name, const char *commit,
                               GError **error)
{
    const Workspace *workspace = &migrating->run->workspace;
    return commit ? tree_survey(workspace->project, migrating->repository, workspace->out,
                                KEPT(Revision, name, name, commit, .is_private = TRUE),
                                migrating->base, error)
                  : NULL;
}

static const char *name_of(const GPtrArray *calls)
{
    g_autoptr(GString) places = g_string_new(NULL);
    FOR_EACH(const Call *, call, calls)
        g_string_append_printf(places, "%s %zu\n", call->file->name, call->start);
    return kept_printf("%u-calls-%.6s", calls->len,
                       kept_take(g_compute_checksum_for_string(G_CHECKSUM_MD5, places->str, -1)));
}

static const Source *make_trial(const Migrating *migrating, const char *name,
                                const GPtrArray *calls, GError **error)
{
    const char *clone = migrating_clone(migrating, name, error);
    const CallFile *done = NULL;
    FOR_EACH(const Call *, call, calls) {
        g_autofree char *text =
            call->file == done ? NULL : rewrite_to_memcpy(call->file, calls, REWRITE_FOR_TRIAL);
        if (!clone || (text && !migrating_write(migrating, clone, call->file, text, error)))
            return NULL;
        done = call->file;
    }
    return migrating_survey(migrating, name, checkout_record(clone, name, NULL, error), error);
}

const Source *migrating_try(const Migrating *migrating, const GPtrArray *calls, GError **error)
{
    const Run *run = migrating->run;
    const char *name = name_of(calls);
    const GPtrArray *builds = builds_list(run->builds);
    FOR_EACH(const Build *, build, builds)
        if (build->variant->source->revision->name == name)
            return build->variant->source;
    const Source *source = make_trial(migrating, name, calls, error);
    return source && builds_ensure(run->builds, revisions_variants(run->lineup->baselines, source),
                                   (Patience){.drops_failures = TRUE}, error)
               ? source
               : NULL;
}
