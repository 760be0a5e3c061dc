/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/fingerprint.h"

#include "base/files.h"

#include <sys/stat.h>

Fingerprint *fingerprint_new(void)
{
    return g_checksum_new(G_CHECKSUM_SHA256);
}

static void add_bytes(Fingerprint *print, const void *data, gsize size)
{
    const guint64 length = GUINT64_TO_LE(size);
    g_checksum_update(print, (const guchar *)&length, sizeof length);
    if (size)
        g_checksum_update(print, data, (gssize)size);
}

void fingerprint_text(Fingerprint *print, const char *text)
{
    add_bytes(print, text, text ? strlen(text) + 1 : 0);
}

void fingerprint_file(Fingerprint *print, const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    add_bytes(print, file ? g_mapped_file_get_contents(file) : NULL,
              file ? g_mapped_file_get_length(file) : 0);
}

void fingerprint_file_status(Fingerprint *print, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const gint64 identity[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    add_bytes(print, identity, sizeof identity);
}

char *fingerprint_finish(Fingerprint *print)
{
    char *text = g_strdup(g_checksum_get_string(print));
    g_checksum_free(print);
    return text;
}

char *fingerprint_of_folder(const char *path)
{
    Fingerprint *print = fingerprint_new();
    g_autoptr(Strings) files = folder_find(path, "");
    FOR_EACH(const char *, file, files) {
        g_autofree char *full = path_join(path, file);
        fingerprint_text(print, file);
        fingerprint_file(print, full);
    }
    return fingerprint_finish(print);
}
