/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/step.h"

#include "base/files.h"
#include "base/process.h"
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
    if (!found)
        return NULL;
    g_autofree char *real = path_resolve(found);
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *runtime = path_join(folder, "../lib/libbolt_rt_instr.a");
    return path_is_file(runtime) ? path_join(folder, tool) : NULL;
}

char *step_bolt_tool(const char *tool)
{
    char *path = tool_beside_bolt("llvm-bolt", tool);
    for (guint major = NEWEST_BOLT; !path && major >= OLDEST_BOLT; major--) {
        g_autofree char *name = g_strdup_printf("llvm-bolt-%u", major);
        path = tool_beside_bolt(name, tool);
    }
    return path;
}

static gboolean links_a_program(const Step *step, const Compiler *compiler)
{
    g_autofree char *folder = g_dir_make_tmp("pktpgo-XXXXXX", NULL);
    if (!folder)
        return FALSE;
    g_autofree char *source = path_join(folder, "probe.c");
    g_autofree char *order = path_join(folder, ORDER_FILE);
    g_autofree char *log = path_join(folder, "log");
    g_autoptr(Strings) command = compiler_command(compiler);
    strings_add_all(command, step->compile);
    strings_add_all(command, step->link);
    strings_add(command, source);
    const gboolean links =
        file_write(order, "main\n", -1, NULL) &&
        file_write(source, "int main(void) { return 0; }\n", -1, NULL) &&
        process_run(&(ProcessSpec){.argv = strings_vector(command), .log = log, .folder = folder},
                    NULL);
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
    if (g_str_has_suffix(step->package, "-"))
        return g_strdup_printf("its linker is missing (apt install %s%u)", step->package,
                               compiler_major(compiler));
    return g_strdup_printf("its linker is missing (apt install %s)", step->package);
}
