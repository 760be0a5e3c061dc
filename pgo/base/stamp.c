/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/stamp.h"

#include "base/files.h"

#include <string.h>
#include <sys/stat.h>

enum {
    STAMP_FORMAT = 1
};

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

void fingerprint_list(Fingerprint *print, const Strings *list)
{
    FOR_EACH(const char *, text, list)
        fingerprint_text(print, text);
    fingerprint_text(print, NULL);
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

char *fingerprint_of(const char *const *texts)
{
    Fingerprint *print = fingerprint_new();
    for (; *texts; texts++)
        fingerprint_text(print, *texts);
    return fingerprint_finish(print);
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

json_t *stamp_read(const char *path, const char *key)
{
    g_autoptr(json_t) stamp = file_read_json(path, NULL);
    if (json_figure(stamp, "format") != STAMP_FORMAT || !g_str_equal(json_text(stamp, "key"), key))
        return NULL;
    return json_incref(json_object_get(stamp, "result"));
}

gboolean stamp_write(const char *path, const char *key, json_t *result, GError **error)
{
    g_autoptr(json_t) stamp =
        json_pack("{si ss sO}", "format", STAMP_FORMAT, "key", key, "result", result);
    return file_write_json(path, stamp, error);
}

gboolean stamp_holds_for_folder(const char *folder, const char *key)
{
    g_autofree char *path = g_strconcat(folder, ".json", NULL);
    g_autofree char *contents = fingerprint_of_folder(folder);
    g_autoptr(json_t) stamped = stamp_read(path, key);
    return g_strcmp0(json_string_value(stamped), contents) == 0;
}

gboolean stamp_folder(const char *folder, const char *key, GError **error)
{
    g_autofree char *path = g_strconcat(folder, ".json", NULL);
    g_autofree char *contents = fingerprint_of_folder(folder);
    g_autoptr(json_t) result = json_string(contents);
    return stamp_write(path, key, result, error);
}
