/* SPDX-License-Identifier: BSD-3-Clause */
#include "revisions/changes.h"

#include "base/console.h"
#include "base/files.h"

enum {
    MOST_CHANGES = 32
};

typedef struct {
    const char *top;
    GPtrArray *changes;
} Reading;

static guint add_change(const Reading *reading, Revision revision, Strings *patches, guint parent)
{
    g_ptr_array_add(reading->changes,
                    KEPT(Change, kept(g_memdup2(&revision, sizeof revision)), patches, parent));
    return reading->changes->len - 1;
}

static const char *find_commit(const Reading *reading, const char *spelt, GError **error)
{
    const char *commit = git_commit(reading->top, spelt);
    return commit ? commit
                  : null_after(
                        fail_usage(error, "%s has no revision '%s'%s; check the name, or fetch it",
                                   path_shown(reading->top), spelt,
                                   reading->changes->len ? ", and there is no such file" : ""));
}

static guint index_of(const Reading *reading, const char *commit, const char *spelt)
{
    FOR_EACH(const Change *, change, reading->changes)
        if (g_strcmp0(change->revision->commit, commit) == 0)
            return change_index;
    return add_change(reading, (Revision){.spelt = spelt, .commit = commit}, NULL, 0);
}

static gboolean add_range(const Reading *reading, const char *range, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(range, "..", 2);
    if (*ends[1] == '.')
        return fail_usage(error, "'%s' has three dots; give a range as BASE..TIP", range);
    const char *from = kept_text(*ends[0] ? ends[0] : "HEAD"),
               *to = kept_text(*ends[1] ? ends[1] : "HEAD");
    const char *first = find_commit(reading, from, error);
    const char *last = first ? find_commit(reading, to, error) : NULL;
    const Strings *commits =
        last ? git_lines(reading->top,
                         WORDS("rev-list", "--reverse", "--first-parent", last, "--not", first),
                         error)
             : NULL;
    if (!commits)
        return FALSE;
    const char *start =
        commits->len ? git_commit(reading->top, kept_printf("%s^", (char *)commits->pdata[0]))
                     : NULL;
    if (!start)
        return fail_usage(error,
                          "the range %s has no commits on top of %s; put the older end first",
                          range, from);
    if (start != first)
        note("%s is not the parent of the range %s, which starts from %.12s", from, range, start);
    guint parent = index_of(reading, start, start == first ? from : kept_printf("%.12s", start));
    FOR_EACH(const char *, commit, commits) {
        const char *spelt = g_str_equal(commit, last) ? to : kept_printf("%.12s", commit);
        parent = add_change(reading, (Revision){.spelt = spelt, .commit = kept_text(commit)}, NULL,
                            parent);
    }
    return TRUE;
}

/* A folder may have a cover letter and other files too. */
static gboolean add_patches(const Reading *reading, const char *spelt, GError **error)
{
    const char *path = kept_take(path_resolve(spelt));
    g_autoptr(Strings) names = folder_list(path);
    Strings *patches = kept(strings_new());
    if (!path_is_folder(path))
        strings_add(patches, path);
    FOR_EACH(const char *, name, names)
        if (g_regex_match_simple("\\.(patch|diff|mbox|mbx|eml)$", name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            strings_add(patches, kept_path(path, name));
    add_change(reading, (Revision){.spelt = spelt, .is_private = TRUE}, patches, 0);
    return patches->len > 0 ||
           fail_usage(error,
                      "the folder %s has no patches; their names must end in .patch, .diff, "
                      ".mbox or .eml",
                      spelt);
}

static gboolean add_word(const Reading *reading, const char *word, GError **error)
{
    const gboolean is_path = reading->changes->len > 0 && g_file_test(word, G_FILE_TEST_EXISTS);
    if (is_path && !git_commit(reading->top, word))
        return add_patches(reading, word, error);
    if (strstr(word, "..") && *word != '/' && !strstr(word, "../"))
        return add_range(reading, word, error);
    const char *commit = find_commit(reading, word, error);
    if (commit)
        add_change(reading, (Revision){.spelt = word, .commit = commit}, NULL, 0);
    return commit != NULL;
}

GPtrArray *changes_read(const Repository *repository, const char *const *words, GError **error)
{
    const Reading reading = {repository->top, kept_list()};
    for (const char *const *word = *words ? words : WORDS("HEAD"); *word; word++)
        if (!add_word(&reading, kept_text(*word), error))
            return NULL;
    GPtrArray *changes = reading.changes;
    if (changes->len == 1)
        add_change(&reading, (Revision){.spelt = "working tree", .is_private = TRUE}, NULL, 0);
    if (changes->len > MOST_CHANGES + 1)
        return null_after(fail_usage(error,
                                     "that is %u changes, and one race takes at most %d; compare "
                                     "a few far apart first, and then the range between two",
                                     changes->len - 1, MOST_CHANGES));
    FOR_EACH(const Change *, change, changes)
        change->revision->name = change_index == 0   ? "base"
                                 : changes->len == 2 ? "change"
                                                     : kept_printf("change%u", change_index);
    return changes;
}
