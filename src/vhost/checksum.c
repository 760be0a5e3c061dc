/* SPDX-License-Identifier: BSD-3-Clause */
/* The Internet checksum (RFC 1071) over a chain of segments. Sums are in little-endian order. */
#include "checksum.h"

#include <stdbool.h>
#include <string.h>

static uint16_t fold(uint64_t sum)
{
    while (sum > UINT16_MAX)
        sum = (sum & UINT16_MAX) + (sum >> 16);
    return sum;
}

static uint16_t sum_bytes(const uint8_t *bytes, size_t length)
{
    uint64_t sum = 0;
    size_t i = 0;

    for (uint32_t word; i + sizeof(word) <= length; i += sizeof(word)) {
        memcpy(&word, bytes + i, sizeof(word));
        sum += word;
    }
    for (; i < length; i++)
        sum += (uint64_t)bytes[i] << (i % 2 * 8);
    return fold(sum);
}

static uint8_t *byte_at(struct packet *segment, uint32_t offset)
{
    for (; segment->next && offset >= segment->length; segment = segment->next)
        offset -= segment->length;
    return &segment->data[offset];
}

void checksum_finish(struct packet *frame, uint32_t start, uint32_t offset)
{
    uint64_t sum = 0;
    uint32_t skip = start;
    bool odd = false;
    uint8_t *field[] = {byte_at(frame, start + offset), byte_at(frame, start + offset + 1)};

    for (const struct packet *segment = frame; segment; segment = segment->next) {
        if (skip >= segment->length) {
            skip -= segment->length;
            continue;
        }
        uint32_t length = segment->length - skip;
        uint16_t part = sum_bytes(segment->data + skip, length);

        sum += odd ? __builtin_bswap16(part) : part;
        odd ^= length % 2;
        skip = 0;
    }
    /* To UDP a zero means "no checksum", and to everyone 0xffff is the same number. */
    uint16_t checksum = (uint16_t)~fold(sum);
    if (checksum == 0)
        checksum = UINT16_MAX;
    *field[0] = (uint8_t)checksum;
    *field[1] = checksum >> 8;
}
