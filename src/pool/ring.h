/* SPDX-License-Identifier: BSD-3-Clause */
/* A ring of packet pointers that any number of threads fill and empty. A thread claims a span of
 * slots, copies to or from them in whatever way it likes, and then releases the span. */
#ifndef POOL_RING_H
#define POOL_RING_H

#include "packet.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Positions run freely and wrap at 2^32. Slots from `released` up to `claimed` are being copied. */
struct ring_end {
    _Alignas(CACHE_LINE) _Atomic uint32_t claimed;
    _Atomic uint32_t released;
};

struct ring {
    struct packet **slots;
    uint32_t size; /* a power of two */
    struct ring_end put;
    struct ring_end get;
};

struct ring_span {
    uint32_t position;
    uint32_t count;
};

/* Makes an empty ring of at least `capacity` slots. Returns false when out of memory. */
bool ring_init(struct ring *ring, uint32_t capacity);
void ring_destroy(struct ring *ring);

/* Claims `count` empty slots. The ring must be large enough for all packets that exist. */
struct ring_span ring_claim_put(struct ring *ring, uint32_t count);

/* Claims as many full slots as there are, up to `most`; none if there are fewer than `least`. */
struct ring_span ring_claim_get(struct ring *ring, uint32_t least, uint32_t most);

/* Hands a claimed span to the other end, after all spans that were claimed before it. */
void ring_release(struct ring_end *end, struct ring_span span);

static inline struct packet **ring_slot(const struct ring *ring, uint32_t position)
{
    return &ring->slots[position & (ring->size - 1)];
}

/* How much of the span lies before the end of the array. The rest starts at slots[0]. */
static inline uint32_t ring_before_wrap(const struct ring *ring, struct ring_span span)
{
    uint32_t room = ring->size - (span.position & (ring->size - 1));

    return span.count < room ? span.count : room;
}

#endif
