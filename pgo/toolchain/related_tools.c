/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/related_tools.h"

#include "base/files.h"
#include "base/kept.h"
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

const char *related_tool_find(const Compiler *compiler, const char *tool)
{
    g_autofree char *real = path_resolve(compiler->program);
    char *found = beside(compiler->program, compiler->family->name, tool);
    return kept_take(found ? found : beside(real, compiler->family->name, tool));
}

const char *related_tool_name(const Compiler *compiler, const char *tool)
{
    const char *found = related_tool_find(compiler, tool);
    return found ? found : kept_printf("%s-%u", tool, compiler_major(compiler));
}
