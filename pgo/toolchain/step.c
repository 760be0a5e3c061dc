/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/step.h"

#include "base/files.h"
#include "toolchain/family.h"

enum {
    NEWEST_BOLT = 40,
    OLDEST_BOLT = 16
};

const Step *step_find(const Family *family, const char *name)
{
    for (const Step *step = family->steps; step->name; step++)
        if (g_ascii_strcasecmp(step->name, name) == 0)
            return step;
    return NULL;
}

static char *tool_beside_bolt(const char *bolt, const char *tool)
{
    g_autofree char *found = g_find_program_in_path(bolt);
    g_autofree char *folder = found ? g_path_get_dirname(kept_take(path_resolve(found))) : NULL;
    return folder && path_is_file(kept_path(folder, "../lib/libbolt_rt_instr.a"))
               ? path_join(folder, tool)
               : NULL;
}

char *step_bolt_tool(const char *tool)
{
    char *path = tool_beside_bolt("llvm-bolt", tool);
    for (guint major = NEWEST_BOLT; !path && major >= OLDEST_BOLT; major--)
        path = tool_beside_bolt(kept_printf("llvm-bolt-%u", major), tool);
    return path;
}

static gboolean links_a_program(const Step *step, const Compiler *compiler)
{
    g_autofree char *folder = g_dir_make_tmp("pktpgo-XXXXXX", NULL);
    if (!folder)
        return FALSE;
    g_autoptr(Strings) arguments = strings_new();
    strings_add_all(arguments, step->compile);
    strings_add_all(arguments, step->link);
    strings_add(arguments, "main.c");
    const gboolean links =
        file_write(kept_path(folder, ORDER_FILE), "main\n", -1, NULL) &&
        file_write(kept_path(folder, "main.c"), "int main(void) { return 0; }\n", -1, NULL) &&
        compiler_run(compiler, strings_vector(arguments), folder, kept_path(folder, "log"), NULL);
    folder_remove(folder, NULL);
    return links;
}

char *step_obstacle(const Step *step, const Compiler *compiler)
{
    g_autofree char *bolt = step_bolt_tool("llvm-bolt");
    if (step->kind == STEP_BOLT && !bolt)
        return g_strdup("BOLT or its runtime is missing (apt install bolt-19 libbolt-19-dev)");
    /* This one needs nothing that PGO does not, and cannot be tried without a profile. */
    if (step->kind == STEP_CONTEXT || links_a_program(step, compiler))
        return NULL;
    if (!step->package)
        return g_strdup_printf("%s does not have it for %s", compiler->name, compiler->target);
    const char *major =
        g_str_has_suffix(step->package, "-") ? kept_printf("%u", compiler_major(compiler)) : "";
    return g_strdup_printf("its linker is missing (apt install %s%s)", step->package, major);
}
