/* SPDX-License-Identifier: BSD-3-Clause */
/* The floor: the two copies that forwarding makes of each frame, and nothing else. */
#ifndef BENCH_FLOOR_H
#define BENCH_FLOOR_H

#include "guest.h"

#define FLOOR_NOTE "the same bytes copied twice with pktcpy, on one core, with no rings"

struct floor {
    const struct guest *guest;
    uint8_t *staging; /* stands in for the pool buffers of one step */
    size_t stride;
    unsigned step; /* frames at a time, as in vhost_forward() */
    uint32_t next_tx;
    uint32_t next_rx;
};

/* `sequence` holds the SEQUENCE_LENGTH sizes that will be copied. */
void floor_init(struct floor *floor, const struct guest *guest, const uint32_t *sequence);
void floor_destroy(struct floor *floor);

/* Copies up to a burst of frames from the guest's transmit buffers to its receive buffers. */
void floor_copy(struct floor *floor, const uint32_t *sizes, unsigned count);

#endif
