/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo init: writes a project file to start from. */
#include "base/files.h"
#include "commands/commands.h"
#include "config/project.h"

#include <stdio.h>

/* @PROGRAM@ stands for the project's first program. */
static const char TEMPLATE[] =
    "# Tells pktpgo how to build, train, check and measure this project. Every key is in pktpgo's\n"
    "# docs/projects.md and docs/workloads.md, and in 'man pktpgo.ini' if it is installed.\n"
    "# Commands run in this folder, and {build} is the build folder of a variant.\n"
    "\n"
    "[project]\n"
    "format = 1\n"
    "# Meson options, and the targets to build if not all.\n"
    "#options = -Dbuildtype=release\n"
    "#targets = @PROGRAM@\n"
    "# Profile and redirect only these paths. Worth setting in a large tree.\n"
    "#only = src/datapath\n"
    "# Compilers; and what rte_memcpy becomes: rte, cc (memcpy), pktcpy, dispatch or guided.\n"
    "#cc = gcc, clang-19\n"
    "#copy = rte, cc\n"
    "# A build is measured and delivered only if this succeeds.\n"
    "#check = {build}/@PROGRAM@ --self-test\n"
    "\n"
    "# What to train on. Add a section for each kind of traffic; their profiles are mixed by "
    "weight.\n"
    "[workload typical]\n"
    "train = {build}/@PROGRAM@\n"
    "weight = 1\n"
    "# A DPDK program runs without hugepages or a NIC with these options:\n"
    "#   -l 0 --no-huge -m 64 --no-pci --no-shconf --no-telemetry\n"
    "# A capture's packet sizes, for the command to take as {sizes}: 60:7,590:4,...\n"
    "#traffic = edge.pcap\n"
    "# For a program that never exits: how to tell that it is up, the seconds to leave out of the\n"
    "# profile after that, and the seconds to train.\n"
    "#ready-output = listening\n"
    "#warm-up = 1\n"
    "#train-for = 5\n"
    "# Started once the program is ready. A companion.NAME is started before it.\n"
    "#client.generator = ./send-traffic.sh\n"
    "#cpus = 1\n"
    "#timeout = 600\n"
    "\n"
    "# Without a benchmark, pktpgo builds but cannot say whether that is faster. The metric is a\n"
    "# regular expression whose one group is the figure; better is higher or lower. bench-for "
    "stops\n"
    "# a program that never exits.\n"
    "#[benchmark]\n"
    "#bench = {build}/@PROGRAM@ --benchmark\n"
    "#bench-for = 2\n"
    "#metric = ([0-9.]+) Mpps\n"
    "#unit = Mpps\n"
    "#better = higher\n";

/* A guess: a name that is put together from variables would take Meson itself to work out. */
static char *find_program(const char *folder)
{
    g_autoptr(Strings) scripts = folder_find(folder, "meson.build");
    g_ptr_array_insert(scripts, 0, g_strdup("meson.build"));
    FOR_EACH(const char *, script, scripts) {
        g_autofree char *path = path_join(folder, script);
        g_autofree char *text = file_text_from(path, 0);
        g_autofree char *name = text_match(text, "^[^#\\n]*\\bexecutable\\(\\s*'([\\w.+-]+)'\\s*,");
        g_autofree char *place = text_match(script, "^([\\w./+-]*)meson\\.build$");
        if (name && place && !g_str_has_prefix(place, "subprojects/"))
            return g_strconcat(place, name, NULL);
    }
    return g_strdup("PROGRAM");
}

gboolean command_init(Arguments *arguments, GError **error)
{
    const char *folder = arguments->operands->len > 0 ? arguments->operands->pdata[0] : ".";
    g_autofree char *path = path_join(folder, PROJECT_FILE);
    if (!project_check_folder(folder, error))
        return FALSE;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "%s is there already, and was left alone; edit it, or move it away",
                    path);
    g_autofree char *program = find_program(folder);
    g_autoptr(GString) text = g_string_new(TEMPLATE);
    g_string_replace(text, "@PROGRAM@", program, 0);
    if (!file_write(path, text->str, -1, error))
        return FALSE;
    g_autofree char *quoted = strings_to_command(arguments->operands);
    printf("Wrote %s. Set its train command, then: pktpgo run %s\n", path, *quoted ? quoted : ".");
    return TRUE;
}
