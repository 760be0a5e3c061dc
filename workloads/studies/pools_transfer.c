/* SPDX-License-Identifier: BSD-3-Clause */
/* Six pools that differ only in how pointers move between the cache and the ring: in aligned
 * batches of a constant size or in variable ones, and by which copy. */
#include "pktcpy.h"
#include "pools.h"
#include "ring.h"

#include <rte_config.h>

#include <rte_memcpy.h>
#include <string.h>

#define BATCH 512
#define CACHE_SIZE 768
#define ALWAYS_INLINE static inline __attribute__((always_inline))

struct cache {
    struct ring *ring;
    size_t count;
    _Alignas(CACHE_LINE) struct packet *objects[CACHE_SIZE];
};

enum copy {
    COPY_RTE,
    COPY_MEMCPY,
    COPY_STREAM
};

/* The objects are never looked at, so they are just numbers. */
static void *create_pool(uint32_t objects)
{
    struct ring *ring = study_allocate(sizeof(*ring));

    if (!ring_init(ring, objects))
        study_fail("out of memory");

    struct ring_span span = ring_claim_put(ring, objects);
    for (uint32_t i = 0; i < objects; i++)
        *ring_slot(ring, i) = (struct packet *)((i + 1) * sizeof(struct packet));
    ring_release(&ring->put, span);
    return ring;
}

static void *create_cache(void *pool)
{
    struct cache *cache = study_allocate(sizeof(*cache));

    cache->ring = pool;
    return cache;
}

/* Only a flush streams: what a refill fetches is needed at once. */
ALWAYS_INLINE void copy_part(struct packet **in_ring, struct packet **in_cache, size_t count,
                             bool flush, enum copy copy)
{
    void *dst = flush ? in_ring : in_cache;
    const void *src = flush ? in_cache : in_ring;

    if (copy == COPY_RTE)
        rte_memcpy(dst, src, count * sizeof(*in_ring));
    else if (copy == COPY_STREAM && flush)
        pktcpy_stream(dst, src, count * sizeof(*in_ring));
    else
        memcpy(dst, src, count * sizeof(*in_ring));
}

/* A constant batch divides the ring's size and the bursts divide the batch, so it never wraps and
 * is aligned at both ends. A variable one carries the burst as well, as rte_mempool's refill does.
 */
ALWAYS_INLINE bool transfer(struct cache *cache, size_t burst, bool flush, bool constant,
                            enum copy copy)
{
    struct ring *ring = cache->ring;
    size_t count = constant ? BATCH : BATCH + burst;
    struct ring_span span =
        flush ? ring_claim_put(ring, count) : ring_claim_get(ring, count, count);
    struct packet **in_ring = ring_slot(ring, span.position);
    struct packet **in_cache = &cache->objects[flush ? cache->count - count : cache->count];

    if (span.count == 0)
        return false;
    if (constant) {
        copy_part(__builtin_assume_aligned(in_ring, CACHE_LINE),
                  __builtin_assume_aligned(in_cache, CACHE_LINE), BATCH, flush, copy);
    } else {
        size_t first = ring_before_wrap(ring, span);

        copy_part(in_ring, in_cache, first, flush, copy);
        if (first < count)
            copy_part(ring->slots, in_cache + first, count - first, flush, copy);
    }
    ring_release(flush ? &ring->put : &ring->get, span);
    cache->count = flush ? cache->count - count : cache->count + count;
    return true;
}

typedef bool transfer_function(struct cache *cache, size_t burst);

ALWAYS_INLINE bool get(struct cache *cache, struct packet **objects, size_t burst,
                       transfer_function *refill)
{
    if (__builtin_expect(cache->count < burst, 0) && !refill(cache, burst))
        return false;
    cache->count -= burst;
    pktcpy(objects, &cache->objects[cache->count], burst * sizeof(*objects));
    return true;
}

ALWAYS_INLINE void put(struct cache *cache, struct packet **objects, size_t burst,
                       transfer_function *flush)
{
    if (__builtin_expect(cache->count + burst > CACHE_SIZE, 0))
        flush(cache, burst);
    cache->count += burst;
    pktcpy(&cache->objects[cache->count - burst], objects, burst * sizeof(*objects));
}

#define DEFINE_TRANSFER_POOL(name, title, constant, copy)                                          \
    STUDY_KERNEL bool name##_refill(struct cache *cache, size_t burst)                             \
    {                                                                                              \
        return transfer(cache, burst, false, constant, copy);                                      \
    }                                                                                              \
    STUDY_KERNEL bool name##_flush(struct cache *cache, size_t burst)                              \
    {                                                                                              \
        return transfer(cache, burst, true, constant, copy);                                       \
    }                                                                                              \
    ALWAYS_INLINE bool name##_get(struct cache *cache, struct packet **objects, size_t burst)      \
    {                                                                                              \
        return get(cache, objects, burst, name##_refill);                                          \
    }                                                                                              \
    ALWAYS_INLINE void name##_put(struct cache *cache, struct packet **objects, size_t burst)      \
    {                                                                                              \
        put(cache, objects, burst, name##_flush);                                                  \
    }                                                                                              \
    DEFINE_POOL_CONTESTANT(name, title, create_pool, create_cache, name##_get, name##_put)

DEFINE_TRANSFER_POOL(variable_rte, "variable-rte", false, COPY_RTE)
DEFINE_TRANSFER_POOL(variable_memcpy, "variable-memcpy", false, COPY_MEMCPY)
DEFINE_TRANSFER_POOL(variable_stream, "variable-stream", false, COPY_STREAM)
DEFINE_TRANSFER_POOL(constant_rte, "constant-rte", true, COPY_RTE)
DEFINE_TRANSFER_POOL(constant_memcpy, "constant-memcpy", true, COPY_MEMCPY)
DEFINE_TRANSFER_POOL(constant_stream, "constant-stream", true, COPY_STREAM)
