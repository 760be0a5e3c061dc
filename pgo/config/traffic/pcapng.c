/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads pcapng files. libpcap refuses those whose interfaces differ in link type or snap length,
 * neither of which matters for a packet's length on the wire. */
#include "histogram.h"
#include "readers.h"

#include <errno.h>

enum {
    BLOCK_OLD_PACKET = 2,
    BLOCK_SIMPLE_PACKET = 3,
    BLOCK_ENHANCED_PACKET = 6,
    BLOCK_SECTION = 0x0a0d0d0a,
};

#define BYTE_ORDER_MAGIC 0x1a2b3c4d
/* A block is 32-bit words: its type, its length in bytes, a body, and the length again. */
#define SHORTEST_BLOCK_WORDS 3
#define LONGEST_BLOCK_BYTES (256u << 20)
#define CHUNK_WORDS 16384

typedef struct {
    FILE *file;
    Capture capture;
    gboolean swapped;
    gboolean truncated;
    const char *damage;
    guint32 words[CHUNK_WORDS];
} Reader;

static guint32 word_at(const Reader *reader, gsize index)
{
    return reader->swapped ? GUINT32_SWAP_LE_BE(reader->words[index]) : reader->words[index];
}

static gboolean damaged(Reader *reader, const char *damage)
{
    reader->damage = damage;
    return FALSE;
}

static gboolean read_words(Reader *reader, gsize index, gsize count)
{
    gsize bytes = fread(&reader->words[index], 1, 4 * count, reader->file);

    if (bytes == 4 * count)
        return TRUE;
    if (ferror(reader->file))
        return damaged(reader, g_strerror(errno));
    reader->truncated = index > 0 || bytes > 0;
    return FALSE;
}

/* The word that holds the length on the wire, or 0 if this block is no packet. */
static gsize wire_length_index(guint32 type)
{
    if (type == BLOCK_SIMPLE_PACKET)
        return 2;
    return type == BLOCK_ENHANCED_PACKET || type == BLOCK_OLD_PACKET ? 6 : 0;
}

/* Reads the rest of a block, of which only the first eight words are kept, and the last. */
static gboolean read_body(Reader *reader, guint32 length)
{
    gsize left = length / 4 - SHORTEST_BLOCK_WORDS;
    gsize index = SHORTEST_BLOCK_WORDS;
    gsize last = index - 1;

    while (left > 0) {
        gsize count = MIN(left, CHUNK_WORDS - index);

        if (!read_words(reader, index, count))
            return FALSE;
        left -= count;
        last = index + count - 1;
        index = 8;
    }
    return word_at(reader, last) == length || damaged(reader, "a block's two lengths differ");
}

static gboolean read_block(Reader *reader)
{
    if (!read_words(reader, 0, SHORTEST_BLOCK_WORDS))
        return FALSE;
    if (reader->words[0] == BLOCK_SECTION) {
        reader->swapped = reader->words[2] != BYTE_ORDER_MAGIC;
        if (word_at(reader, 2) != BYTE_ORDER_MAGIC)
            return damaged(reader, "a section has no byte-order mark");
    }

    guint32 length = word_at(reader, 1);
    gsize wire_index = wire_length_index(word_at(reader, 0));

    if (length % 4 != 0 || length / 4 < MAX(SHORTEST_BLOCK_WORDS, wire_index + 2) ||
        length > LONGEST_BLOCK_BYTES)
        return damaged(reader, "a block has an impossible length");
    if (!read_body(reader, length))
        return FALSE;
    if (wire_index > 0)
        capture_count(&reader->capture, word_at(reader, wire_index));
    return TRUE;
}

Traffic *capture_read_pcapng(FILE *file, GError **error)
{
    g_autofree Reader *reader = g_new0(Reader, 1);

    reader->file = file;
    reader->capture.traffic = histogram_new("pcapng");
    while (read_block(reader))
        continue;
    fclose(file);
    return capture_finish(&reader->capture, reader->truncated, reader->damage, error);
}
