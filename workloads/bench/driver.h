/* SPDX-License-Identifier: BSD-3-Clause */
/* A polling, in-order virtio-net driver that does as little as it can, so that the back end is
 * what gets measured. Descriptor i always points at buffer i, and only what changes is written. */
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include "guest.h"

#include <linux/virtio_ring.h>

/* The counts run freely. Modulo RING_SIZE, they are descriptor and buffer numbers. */
struct driver_queue {
    const struct guest_queue *ring;
    uint32_t offered;
    uint32_t returned;
};

struct driver {
    bool packed;
    const struct guest *rotating; /* the guest if it has several sets of buffers, or else NULL */
    struct driver_queue rx;
    struct driver_queue tx;
};

/* Sets up both rings with interrupts off, and offers every receive buffer. */
void driver_init(struct driver *driver, const struct guest *guest);

/* Takes back the buffers that were sent, and returns how many frames can be sent now. */
unsigned driver_reclaim(struct driver *driver);

/* Sends the next `count` transmit buffers, as frames of these sizes. */
void driver_transmit(struct driver *driver, const uint32_t *sizes, unsigned count);

/* Takes up to `most` filled receive buffers, and returns how many. */
unsigned driver_collect(struct driver *driver, struct vring_used_elem *filled, unsigned most);

/* Offers all collected buffers again. */
void driver_refill(struct driver *driver);

static inline uint8_t *driver_buffer(const struct driver_queue *queue, uint32_t number)
{
    return queue->ring->buffers[number % RING_SIZE];
}

#endif
