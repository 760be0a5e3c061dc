/* SPDX-License-Identifier: BSD-3-Clause */
/* The pool study's peer: the installed rte_mempool, with its largest cache and its default ring.
 * Its fast paths are inline, so they get the same compiler, flags and profile as ours. */
#include "pools.h"

#include <rte_config.h>

#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_mempool.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

struct dpdk_cache {
    struct rte_mempool *pool;
    struct rte_mempool_cache *cache;
};

static void start_dpdk(void)
{
    static char words[][32] = {
        "study",          "--no-huge",           "-m96",          "--no-pci", "--no-shconf",
        "--no-telemetry", "--log-level=*:error", "--lcores=0@CPU"};
    char *arguments[COUNT(words)];

    snprintf(words[COUNT(words) - 1], sizeof(words[0]), "--lcores=0@%d", sched_getcpu());
    for (size_t i = 0; i < COUNT(words); i++)
        arguments[i] = words[i];
    if (rte_eal_init(COUNT(words), arguments) < 0)
        study_fail("cannot start DPDK: %s", rte_strerror(rte_errno));
}

static void *create_pool(uint32_t objects)
{
    static unsigned pool_count;
    char name[RTE_MEMPOOL_NAMESIZE];

    if (pool_count == 0)
        start_dpdk();
    snprintf(name, sizeof(name), "study%u", pool_count++);

    /* One object fewer gives its ring as many slots as the others have. */
    struct rte_mempool *pool = rte_mempool_create(name, objects - 1, RTE_CACHE_LINE_SIZE, 0, 0,
                                                  NULL, NULL, NULL, NULL, SOCKET_ID_ANY, 0);
    if (!pool)
        study_fail("cannot create an rte_mempool: %s (is DPDK's mempool_ring driver installed?)",
                   rte_strerror(rte_errno));
    return pool;
}

static void *create_cache(void *pool)
{
    struct dpdk_cache *handle = study_allocate(sizeof(*handle));

    handle->pool = pool;
    handle->cache = rte_mempool_cache_create(RTE_MEMPOOL_CACHE_MAX_SIZE, SOCKET_ID_ANY);
    if (!handle->cache)
        study_fail("cannot create an rte_mempool cache: %s", rte_strerror(rte_errno));
    return handle;
}

static __rte_always_inline bool get(struct dpdk_cache *handle, struct packet **objects,
                                    size_t count)
{
    return rte_mempool_generic_get(handle->pool, (void **)objects, count, handle->cache) == 0;
}

static __rte_always_inline void put(struct dpdk_cache *handle, struct packet **objects,
                                    size_t count)
{
    rte_mempool_generic_put(handle->pool, (void **)objects, count, handle->cache);
}

DEFINE_POOL_CONTESTANT(dpdk_pool, "rte_mempool", create_pool, create_cache, get, put)
