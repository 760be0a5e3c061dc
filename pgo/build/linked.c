/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/linked.h"

#include "base/files.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#define RECORD_SUFFIX ".pktpgo-link"

Strings *linked_files(const char *build)
{
    g_autoptr(Strings) records = folder_find(build, RECORD_SUFFIX);
    Strings *files = strings_new();
    FOR_EACH(const char *, record, records) {
        g_autofree char *file = g_strndup(record, strlen(record) - strlen(RECORD_SUFFIX));
        g_autofree char *path = path_join(build, file);
        if (path_is_file(path))
            strings_add(files, file);
    }
    return files;
}

Strings *linked_command(const char *build, const char *file)
{
    g_autofree char *path = g_strconcat(build, "/", file, RECORD_SUFFIX, NULL);
    g_autofree char *record = NULL;
    gsize size = 0;
    g_file_get_contents(path, &record, &size, NULL);
    Strings *command = strings_new();
    for (gsize at = 0; at < size; at += strlen(record + at) + 1)
        strings_add(command, record + at);
    return command;
}

gboolean linked_is_library(const char *build, const char *file)
{
    g_autoptr(Strings) command = linked_command(build, file);
    return strings_contain(command, "-shared");
}

static gboolean table_has_name(const Elf_Data *table, const char *start)
{
    const char *names = table ? table->d_buf : NULL;
    for (size_t at = 0; names && at + strlen(start) < table->d_size;
         at += strnlen(names + at, table->d_size - at) + 1)
        if (strncmp(names + at, start, strlen(start)) == 0)
            return TRUE;
    return FALSE;
}

gboolean linked_has_name(const char *path, const char *start)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FALSE;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    gboolean found = FALSE;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; !found && (section = elf_nextscn(elf, section));)
        found = gelf_getshdr(section, &header) && header.sh_type == SHT_STRTAB &&
                table_has_name(elf_getdata(section, NULL), start);
    elf_end(elf);
    close(fd);
    return found;
}
