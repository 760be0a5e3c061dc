/* SPDX-License-Identifier: BSD-3-Clause */
/* Counts a capture's packets, and judges how it ended. libpcap reads pcap files. It refuses pcapng
 * files whose interfaces differ in link type or snap length, neither of which matters for a
 * packet's length on the wire, so those are read here. */
#include "histogram.h"

#include <errno.h>
#include <pcap/pcap.h>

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

typedef struct {
    Traffic *traffic;
    guint64 impossible; /* packets whose length no frame can have */
    gboolean truncated; /* the file ended inside a record */
    const char *damage; /* what stopped the reading, unless the file just ended */
} Capture;

typedef struct {
    FILE *file;
    GArray *words; /* of the current block */
    gboolean swapped;
} Blocks;

static void count_packet(Capture *capture, guint32 wire_length)
{
    if (wire_length == 0 || wire_length > TRAFFIC_MAX_SIZE)
        capture->impossible++;
    else
        histogram_add(capture->traffic, wire_length, 1);
}

static Traffic *finish(const Capture *capture, GError **error)
{
    Traffic *traffic = capture->traffic;
    if (capture->damage)
        return null_after(fail(error,
                               "the capture is damaged after %.0f packets: %s; capture it again",
                               traffic->total, capture->damage));
    if (capture->truncated)
        histogram_warn(traffic, "the capture is truncated after %.0f whole packets",
                       traffic->total);
    if (capture->impossible > 0)
        histogram_warn(traffic,
                       "%" G_GUINT64_FORMAT " packets are left out for a length of 0 or over %d",
                       capture->impossible, TRAFFIC_MAX_SIZE);
    if (traffic->total == 0)
        return null_after(
            fail(error, "%s; capture some traffic and try again",
                 traffic->warning ? traffic->warning : "the capture holds no packets"));
    return traffic;
}

Traffic *capture_read_pcap(FILE *file, GError **error)
{
    Capture capture = {.traffic = histogram_new("pcap")};
    char problem[PCAP_ERRBUF_SIZE] = "";
    pcap_t *pcap = pcap_fopen_offline(file, problem);
    struct pcap_pkthdr *header;
    const u_char *data;
    int status = PCAP_ERROR;
    while (pcap && (status = pcap_next_ex(pcap, &header, &data)) == 1)
        count_packet(&capture, header->len);

    capture.truncated = status == PCAP_ERROR && feof(file);
    if (status == PCAP_ERROR && !capture.truncated)
        capture.damage = kept_text(pcap ? pcap_geterr(pcap) : problem);
    if (pcap)
        pcap_close(pcap);
    else
        fclose(file);
    return finish(&capture, error);
}

static guint32 word_at(const Blocks *blocks, gsize index)
{
    const guint32 word = g_array_index(blocks->words, guint32, index);
    return blocks->swapped ? GUINT32_SWAP_LE_BE(word) : word;
}

static gboolean damaged(Capture *capture, const char *damage)
{
    capture->damage = damage;
    return FALSE;
}

static gboolean read_words(Blocks *blocks, guint first, guint end, Capture *capture)
{
    g_array_set_size(blocks->words, end);
    const gsize wanted = 4 * (end - first);
    const gsize got = fread(&g_array_index(blocks->words, guint32, first), 1, wanted, blocks->file);
    if (got == wanted)
        return TRUE;
    capture->truncated = first > 0 || got > 0;
    return damaged(capture, ferror(blocks->file) ? g_strerror(errno) : NULL);
}

/* The word that holds the length on the wire, or 0 if this block is no packet. */
static gsize wire_length_index(guint32 type)
{
    if (type == BLOCK_SIMPLE_PACKET)
        return 2;
    return type == BLOCK_ENHANCED_PACKET || type == BLOCK_OLD_PACKET ? 6 : 0;
}

static gboolean read_block(Blocks *blocks, Capture *capture)
{
    if (!read_words(blocks, 0, SHORTEST_BLOCK_WORDS, capture))
        return FALSE;
    if (word_at(blocks, 0) == BLOCK_SECTION) { /* the same in either byte order */
        blocks->swapped = g_array_index(blocks->words, guint32, 2) != BYTE_ORDER_MAGIC;
        if (word_at(blocks, 2) != BYTE_ORDER_MAGIC)
            return damaged(capture, "a section has no byte-order mark");
    }

    const guint32 length = word_at(blocks, 1);
    const gsize wire_index = wire_length_index(word_at(blocks, 0));
    if (length % 4 != 0 || length / 4 < MAX(SHORTEST_BLOCK_WORDS, wire_index + 2) ||
        length > LONGEST_BLOCK_BYTES)
        return damaged(capture, "a block has an impossible length");
    if (!read_words(blocks, SHORTEST_BLOCK_WORDS, length / 4, capture))
        return FALSE;
    if (word_at(blocks, length / 4 - 1) != length)
        return damaged(capture, "a block's two lengths differ");
    if (wire_index > 0)
        count_packet(capture, word_at(blocks, wire_index));
    return TRUE;
}

Traffic *capture_read_pcapng(FILE *file, GError **error)
{
    Capture capture = {.traffic = histogram_new("pcapng")};
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(guint32));
    Blocks blocks = {file, words, FALSE};
    while (read_block(&blocks, &capture))
        continue;
    fclose(file);
    return finish(&capture, error);
}
