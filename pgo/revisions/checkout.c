/* SPDX-License-Identifier: BSD-3-Clause */
#include "revisions/checkout.h"

#include "base/console.h"
#include "base/files.h"

#define NOBODY                                                                                     \
    "GIT_COMMITTER_NAME=pktpgo", "GIT_COMMITTER_EMAIL=", "GIT_COMMITTER_DATE=@0 +0000",            \
        "GIT_AUTHOR_NAME=pktpgo", "GIT_AUTHOR_EMAIL="
#define NOBODY_LONG_AGO WORDS(NOBODY, "GIT_AUTHOR_DATE=@0 +0000")

static const char *path_in_git(const char *top, const char *name, GError **error)
{
    const char *path = git(top, WORDS("rev-parse", "--git-path", name), error);
    return path ? kept_take(g_canonicalize_filename(path, top)) : NULL;
}

/* A clone of a shallow repository borrows nothing by itself. One that was left half made, or that
 * is of another repository, is made again. */
static gboolean open_clone(const char *top, const char *clone, GError **error)
{
    const char *objects = path_in_git(top, "objects", error);
    const char *mark = kept_path(clone, ".git/pktpgo-of");
    if (!objects)
        return FALSE;
    if (g_str_equal(kept_take(file_text_from(mark, 0)), objects))
        return folder_remove(kept_path(clone, ".git/index.lock"), error) &&
               folder_remove(kept_path(clone, ".git/rebase-apply"), error);
    return folder_renew(clone, error) &&
           git(clone, WORDS("clone", "-q", "--shared", "--no-checkout", "--template=", top, "."),
               error) &&
           file_write(kept_path(clone, ".git/objects/info/alternates"), objects, -1, error) &&
           file_write(mark, objects, -1, error);
}

/* Where the user has a submodule's repository, or NULL. */
static const char *find_submodule(const char *top, const char *name, const char *path)
{
    const char *stored = path_in_git(top, kept_path("modules", name), NULL);
    if (g_file_test(kept_path(top, path, ".git"), G_FILE_TEST_EXISTS))
        return kept_path(top, path);
    return stored && path_is_folder(stored) ? stored : NULL;
}

/* out is NULL unless it is the submodule's working tree that is wanted. */
static gboolean add_submodule(const char *top, const char *line, const char *out, const char *clone,
                              GError **error)
{
    const char *name = kept_take(text_match(line, "^submodule\\.(.*?)\\.path "));
    const char *path = kept_take(text_match(line, "\\.path (.*)$"));
    const char *entry = path ? git(clone, WORDS("ls-tree", "HEAD", "--", path), NULL) : NULL;
    const char *commit = entry ? kept_take(text_match(entry, "\\A160000 commit (\\w+)")) : NULL;
    const char *own = commit ? find_submodule(top, name, path) : NULL;
    if (commit && !own)
        warn("the submodule %s is left empty; if it is needed, run 'git submodule update --init'",
             path);
    if (!own)
        return TRUE;
    if (!git_commit(own, commit))
        return fail(error, "the submodule %s lacks the commit %.12s; run 'git fetch' there", path,
                    commit);
    return (out && own == kept_path(top, path)
                ? checkout_working_tree(own, out, kept_path(clone, path), error)
                : checkout_commit(own, commit, kept_path(clone, path), error)) != NULL;
}

static const char *add_submodules(const char *top, const char *out, const char *clone,
                                  GError **error)
{
    const Strings *lines = git_lines(
        clone, WORDS("config", "-f", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"),
        NULL);
    for (guint i = 0; lines && i < lines->len; i++)
        if (!add_submodule(top, lines->pdata[i], out, clone, error))
            return NULL;
    return git(clone, WORDS("rev-parse", "HEAD"), error);
}

static gboolean go_to(const char *clone, const char *commit, GError **error)
{
    return git(clone, WORDS("checkout", "-q", "--force", "--detach", commit), error) &&
           git(clone, WORDS("clean", "-qffd"), error);
}

const char *checkout_commit(const char *top, const char *commit, const char *clone, GError **error)
{
    return open_clone(top, clone, error) && go_to(clone, commit, error)
               ? add_submodules(top, NULL, clone, error)
               : NULL;
}

static gboolean ignore_as_there(const char *top, const char *out, const char *clone, GError **error)
{
    const char *own = path_in_git(top, "info/exclude", error);
    g_autoptr(GString) patterns = g_string_new(own ? kept_take(file_text_from(own, 0)) : "");
    if (path_is_within(out, top))
        g_string_append_printf(patterns, "\n%s/\n",
                               kept_take(g_regex_escape_string(out + strlen(top), -1)));
    return own && file_write(kept_path(clone, ".git/info/exclude"), patterns->str, -1, error);
}

/* The index and the objects are the clone's, and only the files are the user's. */
const char *checkout_working_tree(const char *top, const char *out, const char *clone,
                                  GError **error)
{
    const char *head = git(top, WORDS("rev-parse", "HEAD"), error);
    const char *const *borrowing = WORDS(kept_printf("GIT_DIR=%s/.git", clone),
                                         kept_printf("GIT_INDEX_FILE=%s/.git/snapshot", clone),
                                         kept_printf("GIT_WORK_TREE=%s", top));
    if (!head || !open_clone(top, clone, error) || !ignore_as_there(top, out, clone, error) ||
        !folder_remove(kept_path(clone, ".git/snapshot.lock"), error) ||
        !git_with(borrowing, top, WORDS("read-tree", head), error) ||
        !git_with(borrowing, top, WORDS("add", "--all"), error))
        return NULL;
    const char *tree = git_with(borrowing, top, WORDS("write-tree"), error);
    const char *commit =
        tree ? git_with(NOBODY_LONG_AGO, clone,
                        WORDS("commit-tree", "-p", head, "-m", "working tree", tree), error)
             : NULL;
    return commit && go_to(clone, commit, error) ? add_submodules(top, out, clone, error) : NULL;
}

const char *checkout_record(const char *clone, const char *message, const char *author,
                            GError **error)
{
    const char *file = kept_path(clone, ".git/message");
    return file_write(file, message, -1, error) &&
                   git_with(author ? WORDS(NOBODY) : NOBODY_LONG_AGO, clone,
                            WORDS("commit", "-q", "--all", "--allow-empty", "--cleanup=whitespace",
                                  "-F", file, author ? "--author" : NULL, author),
                            error)
               ? git(clone, WORDS("rev-parse", "HEAD"), error)
               : NULL;
}

/* Ignoring white space lets a patch apply whichever line ends it was saved with. */
static gboolean apply(const char *patch, const char *clone, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(patch, &bytes, &size, error))
        return FALSE;
    g_autofree char *text = text_decode(bytes, size);
    const char *copy = kept_path(clone, ".git/patch");
    if (!file_write(copy, text ? text + strspn(text, "\r\n") : "", -1, error))
        return FALSE;
    if (text && g_regex_match_simple("^From:.*@", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        return git_with(NOBODY_LONG_AGO, clone,
                        WORDS("am", "-q", "--empty=drop", "--ignore-whitespace",
                              "--whitespace=nowarn", copy),
                        error) != NULL;
    return git(clone, WORDS("apply", "--index", "--ignore-whitespace", "--whitespace=nowarn", copy),
               error) &&
           checkout_record(clone, kept_take(g_path_get_basename(patch)), NULL, error);
}

const char *checkout_patched(const char *top, const char *commit, const Strings *patches,
                             const char *clone, GError **error)
{
    if (!open_clone(top, clone, error) || !go_to(clone, commit, error))
        return NULL;
    FOR_EACH(const char *, patch, patches)
        if (!apply(patch, clone, error))
            return null_after(fail_within(
                error, "%s does not apply to %.12s; rebase it, or give the base that it is for. ",
                path_shown(patch), commit));
    if (g_strcmp0(git_commit(clone, "HEAD"), commit) == 0)
        return null_after(fail(error, "%s holds no patch; give a diff or a mail that has one",
                               path_shown(patches->pdata[0])));
    return add_submodules(top, NULL, clone, error);
}
