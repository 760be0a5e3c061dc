/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo init: writes a project file to start from, with the first program as @PROGRAM@. */
#include "base/files.h"
#include "base/installation.h"
#include "commands/commands.h"
#include "config/project.h"

#include <stdio.h>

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
    g_autofree char *template_path = path_join(installation_support(), "templates", PROJECT_FILE);
    g_autofree char *template = NULL;
    if (!g_file_get_contents(template_path, &template, NULL, error))
        return FALSE;
    g_autoptr(GString) text = g_string_new(template);
    g_string_replace(text, "@PROGRAM@", program, 0);
    if (!file_write(path, text->str, -1, error))
        return FALSE;
    g_autofree char *quoted = strings_to_command(arguments->operands);
    printf("Wrote %s. Set its train command, then: pktpgo run %s\n", path, *quoted ? quoted : ".");
    return TRUE;
}
