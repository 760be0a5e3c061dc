/* SPDX-License-Identifier: BSD-3-Clause */
/* A pool of packet buffers: a cache for each thread, over one shared ring. */
#ifndef POOL_H
#define POOL_H

#include "packet.h"
#include "pktcpy.h"

#include <stdbool.h>

#define POOL_MAX_PACKETS (UINT32_C(1) << 24)
/* Packets move between a cache and the ring in batches of this many. */
#define POOL_BATCH 256
/* A cache keeps up to this many free packets from other threads: size the pool for that. */
#define POOL_CACHE_SIZE (3 * POOL_BATCH)

struct pool;

/* Belongs to one thread. It is a stack, so the buffers that were used last are used next. */
struct pool_cache {
    struct pool *pool;
    size_t count;
    _Alignas(CACHE_LINE) struct packet *packets[POOL_CACHE_SIZE];
};

/* Returns NULL and sets errno on failure. A buffer takes up memory only once it has been used. */
struct pool *pool_create(uint32_t packet_count);
void pool_destroy(struct pool *pool);

/* The packets in the shared ring, which leaves out those in caches. */
uint32_t pool_available(const struct pool *pool);

void pool_cache_init(struct pool_cache *cache, struct pool *pool);

/* Gives all of the cache's packets back to the shared ring. */
void pool_cache_drain(struct pool_cache *cache);

/* Frees every segment of `count` frames. */
void pool_put_frames(struct pool_cache *cache, struct packet *const *frames, size_t count);

/* The out-of-line halves of pool_stock, pool_get and pool_put. */
bool pool_refill(struct pool_cache *cache, size_t count);
bool pool_refill_and_get(struct pool_cache *cache, struct packet **packets, size_t count);
void pool_flush_and_put(struct pool_cache *cache, struct packet *const *packets, size_t count);

/* Takes `count` buffers, or none and returns false. Their headers hold whatever was left there:
 * the caller sets every field. */
PKTCPY_INLINE bool pool_get(struct pool_cache *cache, struct packet **packets, size_t count)
{
    if (__builtin_expect(count > cache->count, 0))
        return pool_refill_and_get(cache, packets, count);
    cache->count -= count;
    pktcpy(packets, &cache->packets[cache->count], count * sizeof(*packets));
    return true;
}

/* pool_get in three steps, for a caller that fills buffers before it takes them. The first makes
 * the cache hold `count` buffers, at most POOL_BATCH, or returns false. */
static inline bool pool_stock(struct pool_cache *cache, size_t count)
{
    return __builtin_expect(count <= cache->count, 1) || pool_refill(cache, count);
}

static inline struct packet *const *pool_peek(const struct pool_cache *cache, size_t count)
{
    return &cache->packets[cache->count - count];
}

static inline void pool_take_peeked(struct pool_cache *cache, size_t count)
{
    cache->count -= count;
}

/* Frees `count` single buffers, without looking at their headers. */
PKTCPY_INLINE void pool_put(struct pool_cache *cache, struct packet *const *packets, size_t count)
{
    size_t top = cache->count;

    if (__builtin_expect(top + count > POOL_CACHE_SIZE, 0)) {
        pool_flush_and_put(cache, packets, count);
        return;
    }
    cache->count = top + count;
    pktcpy(&cache->packets[top], packets, count * sizeof(*packets));
}

#endif
