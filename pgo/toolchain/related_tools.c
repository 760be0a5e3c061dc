/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/related_tools.h"

#include "base/files.h"
#include "toolchain/family.h"

#include <string.h>

static char *beside(const char *program, const char *family, const char *tool)
{
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *file = g_path_get_basename(program);
    const char *at = g_strrstr(file, family);
    if (!at)
        return NULL;
    g_autofree char *name =
        g_strdup_printf("%.*s%s%s", (int)(at - file), file, tool, at + strlen(family));
    g_autofree char *path = path_join(folder, name);
    return path_is_file(path) ? g_steal_pointer(&path) : g_find_program_in_path(name);
}

char *sibling_find(const Compiler *compiler, const char *tool)
{
    g_autofree char *real = path_resolve(compiler->program);
    char *found = beside(compiler->program, compiler->family->name, tool);
    return found ? found : beside(real, compiler->family->name, tool);
}

char *sibling_name(const Compiler *compiler, const char *tool)
{
    char *found = sibling_find(compiler, tool);
    return found ? found : g_strdup_printf("%s-%u", tool, compiler_major(compiler));
}
