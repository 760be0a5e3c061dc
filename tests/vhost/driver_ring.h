/* SPDX-License-Identifier: BSD-3-Clause */
/* The driver's side of one virtqueue, of either layout. It shares no code with the library, and
 * can write any chain, also a malformed one. */
#ifndef TEST_DRIVER_RING_H
#define TEST_DRIVER_RING_H

#include "regions.h"
#include "vhost.h"

#define CHAIN_LIMIT 6

/* A descriptor, whatever the layout. */
struct span {
    uint64_t address;
    uint32_t length;
    uint16_t flags;
    uint16_t next; /* in a split ring's indirect table; in the ring itself it is worked out */
};

/* An offered buffer, as the driver remembers it. */
struct chain {
    unsigned count;
    struct span spans[CHAIN_LIMIT];
    uint16_t id;
    uint16_t descriptors;
};

struct driver_ring {
    const struct guest_memory *memory;
    bool packed;
    bool in_order;
    bool event_index;
    uint32_t size;
    uint64_t descriptors, driver_area, device_area;
    struct chain *chains; /* by buffer number, modulo the size */
    /* Running counts. */
    uint32_t buffers_offered, buffers_used;
    uint32_t descriptors_offered, descriptors_used;
    bool in_batch; /* an in-order entry has used all buffers up to batch_end */
    struct vring_used_elem batch_end;
};

void ring_create(struct driver_ring *ring, const struct guest_memory *memory, uint64_t address,
                 uint32_t size, uint64_t features);
void ring_free(struct driver_ring *ring);

static inline uint32_t ring_room(const struct driver_ring *ring)
{
    return ring->size - (ring->descriptors_offered - ring->descriptors_used);
}

/* Offers descriptors with exactly these flags, and returns the record of the buffer. */
struct chain *ring_offer(struct driver_ring *ring, const struct span *spans, unsigned count);

/* Writes an indirect table, and returns the descriptor that points at it. */
struct span ring_write_table(const struct driver_ring *ring, uint64_t address,
                             const struct span *spans, unsigned count);

/* The oldest buffer and the bytes written to it, or NULL if the device has not used it. */
const struct chain *ring_take_used(struct driver_ring *ring, uint32_t *written);

void ring_enable_interrupts(const struct driver_ring *ring, bool enabled);

/* With EVENT_IDX: asks for an interrupt once `skip` more entries, and then another, are used. */
void ring_interrupt_after(const struct driver_ring *ring, uint32_t skip);

/* Whether the buffer that was offered last calls for a kick. */
bool ring_needs_kick(const struct driver_ring *ring);

#endif
