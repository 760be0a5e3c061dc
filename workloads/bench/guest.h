/* SPDX-License-Identifier: BSD-3-Clause */
/* The memory of the guest that pktpgo-bench plays: one queue pair and its buffers.
 * This is all that a back end is told. */
#ifndef BENCH_GUEST_H
#define BENCH_GUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As in QEMU and DPDK's virtio-user. */
#define RING_SIZE 256
#define HEADER_SIZE 12
#define RX_CAPACITY (HEADER_SIZE + 2048)
/* At least this many unused bytes lie on each side of a buffer. */
#define BUFFER_MARGIN 32
/* Stands for a payload offset that differs from buffer to buffer. */
#define OFFSET_RANDOM 64

enum {
    GUEST_RX,
    GUEST_TX,
    GUEST_QUEUES
};

struct guest_queue {
    void *descriptors;
    void *driver_area;
    void *device_area;
    int call_fd;
    uint8_t *buffers[RING_SIZE]; /* each descriptor's, starting with its net header */
};

struct guest {
    int memory_fd;
    uint8_t *memory;
    size_t size;
    uint64_t physical_base;
    unsigned buffer_sets;
    size_t set_bytes; /* from a buffer to its fellow in the next set */
    uint64_t features;
    bool packed;
    struct guest_queue queues[GUEST_QUEUES];
};

struct guest_plan {
    bool packed;
    uint32_t largest_frame;
    unsigned payload_offset; /* from the start of a cache line, or OFFSET_RANDOM */
    unsigned tx_buffers;     /* how many different ones the transmit descriptors point at */
    unsigned buffer_sets;    /* each lap of a ring uses the next set of buffers; 0 is 1 */
    uint64_t seed;           /* moves the rings and buffers by whole cache lines */
};

void guest_create(struct guest *guest, const struct guest_plan *plan);
void guest_destroy(struct guest *guest);

/* The position of a new ring, as vhost-user encodes it. */
static inline uint32_t guest_ring_base(const struct guest *guest)
{
    return guest->packed ? 0x8000 : 0;
}

#endif
