/* SPDX-License-Identifier: BSD-3-Clause */
/* The pool study's contestant from src/pool. */
#include "pool.h"
#include "pools.h"

#include <errno.h>
#include <string.h>

static void *create_pool(uint32_t objects)
{
    struct pool *pool = pool_create(objects);

    if (!pool)
        study_fail("cannot create a pool of %u packets: %s", objects, strerror(errno));
    return pool;
}

static void *create_cache(void *pool)
{
    struct pool_cache *cache = study_allocate(sizeof(*cache));

    pool_cache_init(cache, pool);
    return cache;
}

DEFINE_POOL_CONTESTANT(our_pool, "pool", create_pool, create_cache, pool_get, pool_put)
