/* SPDX-License-Identifier: BSD-3-Clause */
/* A packet buffer. A frame larger than one buffer is a chain of them. */
#ifndef PACKET_H
#define PACKET_H

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE 64
#define PACKET_DATA_SIZE 2048

/* 33 cache lines long, so that consecutive buffers spread over all cache sets. */
struct packet {
    struct packet *next;   /* the frame's next segment, or NULL */
    uint32_t length;       /* bytes in this segment */
    uint32_t frame_length; /* bytes in all segments; kept in the first one only */
    _Alignas(CACHE_LINE) uint8_t data[PACKET_DATA_SIZE];
};

#endif
