/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the reader for a file by its first bytes. */
#include "histogram.h"

#include <errno.h>

#define MAGIC_LENGTH 4
#define UNPACK "the file is compressed; unpack it first"

static const struct {
    const char *magic;
    Traffic *(*read)(FILE *file, GError **error);
    const char *refusal;
} kinds[] = {
    {"\x0a\x0d\x0d\x0a", capture_read_pcapng, NULL},
    {"\xd4\xc3\xb2\xa1", capture_read_pcap, NULL}, /* microseconds */
    {"\xa1\xb2\xc3\xd4", capture_read_pcap, NULL},
    {"\x4d\x3c\xb2\xa1", capture_read_pcap, NULL}, /* nanoseconds */
    {"\xa1\xb2\x3c\x4d", capture_read_pcap, NULL},
    {"\x34\xcd\xb2\xa1", capture_read_pcap, NULL}, /* with longer record headers */
    {"\xa1\xb2\xcd\x34", capture_read_pcap, NULL},
    {"\x1f\x8b", NULL, UNPACK},         /* gzip */
    {"\x28\xb5\x2f\xfd", NULL, UNPACK}, /* zstd */
    {"\xfd\x37\x7a\x58", NULL, UNPACK}, /* xz */
    {"PK\x03\x04", NULL, "this is a workbook or a zip archive; save it as CSV, or unpack it"},
    {"", csv_read, NULL},
};

/* Puts the bytes back instead of seeking, so that a pipe can be read too. */
static gboolean peek(FILE *file, char magic[MAGIC_LENGTH], GError **error)
{
    gsize length = fread(magic, 1, MAGIC_LENGTH, file);

    if (ferror(file))
        return fail(error, "%s; give one capture or CSV histogram", g_strerror(errno));
    if (length == 0)
        return fail(error, "the file is empty; expected a capture or a CSV histogram");
    while (length > 0)
        if (ungetc((guchar)magic[--length], file) == EOF)
            return fail(error, "cannot go back to the start of the file");
    return TRUE;
}

static Traffic *read_by_content(const char *path, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return null_after(fail(error, "%s", g_strerror(errno)));
    char magic[MAGIC_LENGTH + 1] = "";
    if (peek(file, magic, error)) {
        gsize kind = 0;
        while (!g_str_has_prefix(magic, kinds[kind].magic))
            kind++;
        if (kinds[kind].read)
            return kinds[kind].read(file, error);
        (void)fail(error, "%s", kinds[kind].refusal);
    }
    fclose(file);
    return NULL;
}

Traffic *traffic_read_file(const char *path, GError **error)
{
    Traffic *traffic = read_by_content(path, error);
    return traffic ? traffic : null_after(fail_within(error, "%s: ", path));
}
