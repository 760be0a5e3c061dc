/* SPDX-License-Identifier: BSD-3-Clause */
/* Claiming and releasing spans of the shared ring. */
#include "ring.h"

#include <sched.h>
#include <stdlib.h>

#define SPINS_BEFORE_YIELD 1024

bool ring_init(struct ring *ring, uint32_t capacity)
{
    uint32_t size = CACHE_LINE / sizeof(struct packet *);

    while (size < capacity)
        size *= 2;
    *ring = (struct ring){
        .slots = aligned_alloc(CACHE_LINE, size * sizeof(struct packet *)),
        .size = size,
    };
    return ring->slots != NULL;
}

void ring_destroy(struct ring *ring)
{
    free(ring->slots);
}

/* The thread that is waited for is in the middle of a short copy, unless it lost its CPU. */
static void back_off(unsigned *spins)
{
    if (++*spins % SPINS_BEFORE_YIELD == 0)
        sched_yield();
}

struct ring_span ring_claim_put(struct ring *ring, uint32_t count)
{
    uint32_t position = atomic_fetch_add_explicit(&ring->put.claimed, count, memory_order_relaxed);
    unsigned spins = 0;

    /* Pairs with ring_release on the get end: the slots' last readers have finished. */
    while (position + count - atomic_load_explicit(&ring->get.released, memory_order_acquire) >
           ring->size)
        back_off(&spins);
    return (struct ring_span){position, count};
}

struct ring_span ring_claim_get(struct ring *ring, uint32_t least, uint32_t most)
{
    /* Pairs with the exchange below, so that put.released is read no older than the last claimer
     * saw it, and the difference is never negative. */
    uint32_t position = atomic_load_explicit(&ring->get.claimed, memory_order_acquire);
    uint32_t count;

    do {
        /* Pairs with ring_release on the put end: the slots have been written. */
        uint32_t full = atomic_load_explicit(&ring->put.released, memory_order_acquire) - position;

        if (full < least)
            return (struct ring_span){position, 0};
        count = full < most ? full : most;
    } while (!atomic_compare_exchange_weak_explicit(&ring->get.claimed, &position, position + count,
                                                    memory_order_acq_rel, memory_order_acquire));
    return (struct ring_span){position, count};
}

void ring_release(struct ring_end *end, struct ring_span span)
{
    unsigned spins = 0;

    /* Pairs with the store below in the previous claimer, whose copy ours then publishes too. */
    while (atomic_load_explicit(&end->released, memory_order_acquire) != span.position)
        back_off(&spins);
    atomic_store_explicit(&end->released, span.position + span.count, memory_order_release);
}
