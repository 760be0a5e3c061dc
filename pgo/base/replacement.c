/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/replacement.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

Replacement *replacement_new(const char *folder, GError **error)
{
    char *real = path_resolve(folder);
    const char *name = strrchr(real, '/') + 1;
    const Replacement made = {real, g_strdup_printf("%.*s.%s.new", (int)(name - real), real, name)};
    g_autoptr(Replacement) replacement = g_memdup2(&made, sizeof made);
    return folder_renew(made.successor, error) ? g_steal_pointer(&replacement) : NULL;
}

void replacement_free(Replacement *replacement)
{
    folder_remove(replacement->successor, NULL);
    g_free(replacement->successor);
    g_free(replacement->folder);
    g_free(replacement);
}

gboolean replacement_keep_others(const Replacement *replacement, const Strings *ours,
                                 GError **error)
{
    g_autoptr(Strings) files = folder_find(replacement->folder, "");
    FOR_EACH(const char *, file, files) {
        g_autofree char *from = path_join(replacement->folder, file);
        g_autofree char *to = path_join(replacement->successor, file);
        g_autofree char *parent = g_path_get_dirname(to);
        if (!strings_contain(ours, file) &&
            (!folder_make(parent, error) ||
             (link(from, to) != 0 && errno != EEXIST && !file_copy(from, to, error))))
            return FALSE;
    }
    return TRUE;
}

/* NFS cannot exchange two names, and is without the folder for a moment. */
gboolean replacement_swap(const Replacement *replacement, GError **error)
{
    const char *folder = replacement->folder, *successor = replacement->successor;
    if (renameat2(AT_FDCWD, successor, AT_FDCWD, folder, RENAME_EXCHANGE) == 0 ||
        rename(successor, folder) == 0)
        return TRUE;
    g_autofree char *aside = g_strconcat(successor, ".old", NULL);
    return folder_remove(aside, error) && file_move(folder, aside, error) &&
           file_move(successor, folder, error) && file_move(aside, successor, error);
}
