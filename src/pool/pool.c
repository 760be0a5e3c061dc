/* SPDX-License-Identifier: BSD-3-Clause */
/* Creating a pool, and the transfers between its ring and the threads' caches. */
#include "pool.h"

#include "ring.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct pool {
    struct ring ring;
    struct packet *buffers;
    size_t mapped_bytes;
};

static void copy_pointers(struct packet **to, struct packet *const *from, size_t count)
{
    memcpy(to, from, count * sizeof(*to));
}

static void put_in_ring(struct ring *ring, struct packet *const *packets, uint32_t count)
{
    struct ring_span span = ring_claim_put(ring, count);
    uint32_t first = ring_before_wrap(ring, span);

    copy_pointers(ring_slot(ring, span.position), packets, first);
    if (first < count)
        copy_pointers(ring->slots, packets + first, count - first);
    ring_release(&ring->put, span);
}

static uint32_t get_from_ring(struct ring *ring, struct packet **packets, uint32_t least,
                              uint32_t most)
{
    struct ring_span span = ring_claim_get(ring, least, most);
    uint32_t first = ring_before_wrap(ring, span);

    if (span.count == 0)
        return 0;
    copy_pointers(packets, ring_slot(ring, span.position), first);
    if (first < span.count)
        copy_pointers(packets + first, ring->slots, span.count - first);
    ring_release(&ring->get, span);
    return span.count;
}

struct pool *pool_create(uint32_t packet_count)
{
    if (packet_count == 0 || packet_count > POOL_MAX_PACKETS) {
        errno = EINVAL;
        return NULL;
    }
    struct pool *pool = aligned_alloc(CACHE_LINE, sizeof(*pool));
    if (!pool)
        return NULL;
    pool->mapped_bytes = packet_count * sizeof(struct packet);
    pool->buffers =
        mmap(NULL, pool->mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!ring_init(&pool->ring, packet_count) || pool->buffers == MAP_FAILED) {
        pool_destroy(pool);
        errno = ENOMEM;
        return NULL;
    }
    struct ring_span span = ring_claim_put(&pool->ring, packet_count);
    for (uint32_t i = 0; i < packet_count; i++)
        *ring_slot(&pool->ring, span.position + i) = &pool->buffers[i];
    ring_release(&pool->ring.put, span);
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    if (pool->buffers != MAP_FAILED)
        munmap(pool->buffers, pool->mapped_bytes);
    ring_destroy(&pool->ring);
    free(pool);
}

uint32_t pool_available(const struct pool *pool)
{
    uint32_t taken = atomic_load(&pool->ring.get.claimed);

    return atomic_load(&pool->ring.put.released) - taken;
}

void pool_cache_init(struct pool_cache *cache, struct pool *pool)
{
    cache->pool = pool;
    cache->count = 0;
}

void pool_cache_drain(struct pool_cache *cache)
{
    if (cache->count > 0)
        put_in_ring(&cache->pool->ring, cache->packets, cache->count);
    cache->count = 0;
}

bool pool_refill(struct pool_cache *cache, size_t count)
{
    cache->count += get_from_ring(&cache->pool->ring, &cache->packets[cache->count],
                                  count - cache->count, POOL_BATCH);
    return cache->count >= count;
}

bool pool_refill_and_get(struct pool_cache *cache, struct packet **packets, size_t count)
{
    struct ring *ring = &cache->pool->ring;
    size_t cached = cache->count;
    size_t missing = count - cached;

    if (missing > ring->size)
        return false;
    if (missing > POOL_BATCH) {
        if (get_from_ring(ring, packets + cached, missing, missing) == 0)
            return false;
        copy_pointers(packets, cache->packets, cached);
        cache->count = 0;
        return true;
    }
    /* Emptying the cache first lets the batch land on a cache line boundary. */
    copy_pointers(packets, cache->packets, cached);
    uint32_t fetched = get_from_ring(ring, cache->packets, missing, POOL_BATCH);
    if (fetched == 0)
        return false;
    cache->count = fetched - missing;
    copy_pointers(packets + cached, &cache->packets[cache->count], missing);
    return true;
}

void pool_flush_and_put(struct pool_cache *cache, struct packet *const *packets, size_t count)
{
    struct ring *ring = &cache->pool->ring;
    size_t room = POOL_CACHE_SIZE - cache->count;
    size_t rest = count - room;

    if (rest > POOL_BATCH) {
        put_in_ring(ring, packets, count);
        return;
    }
    /* Filling the cache first lets the batch leave from a cache line boundary. */
    struct packet **batch = &cache->packets[POOL_CACHE_SIZE - POOL_BATCH];
    copy_pointers(&cache->packets[cache->count], packets, room);
    put_in_ring(ring, batch, POOL_BATCH);
    copy_pointers(batch, packets + room, rest);
    cache->count = POOL_CACHE_SIZE - POOL_BATCH + rest;
}

void pool_put_frames(struct pool_cache *cache, struct packet *const *frames, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct packet *next;

        for (struct packet *segment = frames[i]; segment; segment = next) {
            next = segment->next;
            pool_put(cache, &segment, 1);
        }
    }
}
