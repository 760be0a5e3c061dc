/* SPDX-License-Identifier: BSD-3-Clause */
/* The recorder's ring of packet copies. */
#include "recorder.h"

#include <rte_memcpy.h>
#include <stdio.h>

#define RECORDS 256
#define RECORD_BYTES 2048

#define PCAP_MAGIC 0xa1b2c3d4
#define PCAP_ETHERNET 1

struct file_header {
    uint32_t magic;
    uint16_t major, minor;
    uint32_t reserved[2];
    uint32_t longest, link_type;
};

/* As it is in the file, up to the end of the kept bytes. */
struct record {
    uint32_t seconds, microseconds;
    uint32_t kept, length;
    uint8_t bytes[RECORD_BYTES];
};

static struct record records[RECORDS];
static uint64_t recorded;

void recorder_add(struct rte_mbuf *const *packets, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct record *record = &records[recorded++ % RECORDS];

        record->length = rte_pktmbuf_pkt_len(packets[i]);
        record->kept = RTE_MIN(rte_pktmbuf_data_len(packets[i]), RECORD_BYTES);
        rte_memcpy(record->bytes, rte_pktmbuf_mtod(packets[i], const void *), record->kept);
    }
}

bool recorder_save(const char *path)
{
    const struct file_header header = {PCAP_MAGIC, 2, 4, {0}, RECORD_BYTES, PCAP_ETHERNET};
    FILE *file = fopen(path, "wb");

    if (!file)
        return false;
    fwrite(&header, sizeof header, 1, file);
    for (uint64_t i = recorded > RECORDS ? recorded - RECORDS : 0; i < recorded; i++) {
        const struct record *record = &records[i % RECORDS];

        fwrite(record, offsetof(struct record, bytes) + record->kept, 1, file);
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
