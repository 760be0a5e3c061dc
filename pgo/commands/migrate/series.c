/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/migrate/series.h"

#include "base/console.h"
#include "base/files.h"
#include "base/replacement.h"
#include "commands/migrate/messages.h"
#include "revisions/checkout.h"
#include "revisions/includes.h"

#define PATCHES_IN_OUT "patches"

const char *series_author(const Repository *repository, GError **error)
{
    const char *identity = git(repository->top, WORDS("var", "GIT_AUTHOR_IDENT"), NULL);
    return identity ? kept_take(text_match(identity, "^(.*>)"))
                    : null_after(fail(error, "git has no author for the patches; set user.name "
                                             "and user.email with 'git config'"));
}

static guint count_replaced(const CallFile *file, const GPtrArray *replaced)
{
    guint count = 0;
    FOR_EACH(const Call *, call, file->calls)
        count += g_ptr_array_find((GPtrArray *)replaced, call, NULL);
    return count;
}

/* A file that still uses rte_memcpy.h without including it gets it from some header; and if it is a
 * header itself, perhaps from the source that includes it. */
static Rewriting choose_rewriting(const Series *series, const CallFile *file,
                                  const GPtrArray *replaced)
{
    FOR_EACH(const CallFile *, other, series->migrating->files)
        if ((call_file_is_header(file) ||
             (call_file_is_header(other) &&
              strstr(file->text, kept_take(g_path_get_basename(other->name))))) &&
            !includes_have_rte_memcpy(other) && count_replaced(other, replaced) < other->uses)
            return REWRITE_KEEPING_INCLUDE;
    return series->keeps_includes ? REWRITE_KEEPING_INCLUDE : REWRITE_TIDILY;
}

/* replaced has the calls of the earlier patches, and gets this one's. */
static gboolean commit_patch(const Series *series, const char *clone, const char *outcome,
                             GPtrArray *replaced, GError **error)
{
    const Migrating *migrating = series->migrating;
    GPtrArray *calls = calls_with(migrating, outcome);
    const CallFile *done = NULL;
    g_ptr_array_extend(replaced, calls, NULL, NULL);
    FOR_EACH(const Call *, call, calls) {
        g_autofree char *text =
            call->file == done ? NULL
                               : rewrite_to_memcpy(call->file, replaced,
                                                   choose_rewriting(series, call->file, replaced));
        if (text && !migrating_write(migrating, clone, call->file, text, error))
            return FALSE;
        done = call->file;
    }
    return calls->len == 0 || checkout_record(clone, message_for(migrating, calls, series->figures),
                                              series->author, error);
}

static gboolean export_patches(const Migrating *migrating, const char *clone, GError **error)
{
    const char *folder = kept_take(out_path(migrating->run->workspace.out, PATCHES_IN_OUT));
    g_autoptr(Replacement) replacement = replacement_new(folder, error);
    g_autoptr(Strings) earlier = folder_find(folder, ".patch");
    /* Whatever the user's configuration would add or change is turned off. */
    if (!replacement || !git(clone,
                             WORDS("-c", "format.signOff=false", "format-patch", "-q",
                                   "--no-cover-letter", "--no-signature", "--no-base", "--no-from",
                                   "--suffix=.patch", "--src-prefix=a/", "--dst-prefix=b/", "-U3",
                                   "-o", replacement->successor, migrating->base->revision->commit),
                             error))
        return FALSE;
    g_autoptr(Strings) names = folder_list(replacement->successor);
    migrating->facts->patches = kept(strings_new());
    FOR_EACH(const char *, name, names)
        strings_add(migrating->facts->patches, kept_path(PATCHES_IN_OUT, name));
    return replacement_keep_others(replacement, earlier, error) &&
           replacement_swap(replacement, error);
}

gboolean series_write(const Series *series, GError **error)
{
    const char *clone = migrating_clone(series->migrating, "writing", error);
    GPtrArray *replaced = kept_list();
    for (const char *const *outcome = WORDS(CALL_SAME, CALL_FREE, CALL_UNEXERCISED); *outcome;
         outcome++)
        if (!clone || !commit_patch(series, clone, *outcome, replaced, error))
            return FALSE;
    return export_patches(series->migrating, clone, error);
}

const Source *series_apply(const Series *series, const char *name, GError **error)
{
    const Migrating *migrating = series->migrating;
    const char *clone = migrating_clone(migrating, name, error);
    g_autoptr(Strings) command = strings_new();
    strings_add_all(command, WORDS("am", "-q", "--whitespace=nowarn"));
    FOR_EACH(const Call *, call, migrating->calls)
        if (call == call->file->calls->pdata[0] && strstr(call->file->text, "\r\n")) {
            warn("some sources have CRLF line ends, so apply the series with 'git am --keep-cr'");
            strings_add_new(command, "--keep-cr");
        }
    FOR_EACH(const char *, patch, migrating->facts->patches)
        g_ptr_array_add(command, out_path(migrating->run->workspace.out, "%s", patch));
    return clone && git_with(WORDS("GIT_COMMITTER_NAME=pktpgo", "GIT_COMMITTER_EMAIL="), clone,
                             strings_vector(command), error)
               ? migrating_survey(migrating, name, git_commit(clone, "HEAD"), error)
               : NULL;
}
