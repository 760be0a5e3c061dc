/* SPDX-License-Identifier: BSD-3-Clause */
/* The contestants of the pool study, behind one interface. */
#ifndef STUDY_POOLS_H
#define STUDY_POOLS_H

#include "packet.h"
#include "study.h"

#define MOST_KEPT 2048

/* Takes `keep` objects from a thread's cache into `kept`, a burst at a time, and gives them back.
 */
typedef void pool_kernel(void *cache, struct packet **kept, size_t keep);

enum burst {
    BURST_1,
    BURST_4,
    BURST_8,
    BURST_32,
    BURST_32_VARIABLE,
    BURST_COUNT
};

struct pool_contestant {
    const char *name;
    /* Pools and caches last as long as the process. */
    void *(*create_pool)(uint32_t objects);
    void *(*create_cache)(void *pool);
    pool_kernel *kernels[BURST_COUNT];
};

/* `get` and `put` take (cache, objects, count). The barriers stand for the work between bursts. */
#define DEFINE_POOL_KERNEL(name, get, put, burst_size)                                             \
    STUDY_KERNEL void name(void *cache, struct packet **kept, size_t keep)                         \
    {                                                                                              \
        const size_t burst = burst_size;                                                           \
                                                                                                   \
        for (size_t i = 0; i < keep; i += burst) {                                                 \
            if (__builtin_expect(!get(cache, kept + i, burst), 0))                                 \
                study_fail("%s ran out of objects", __func__);                                     \
            __asm__ volatile("" : : : "memory");                                                   \
        }                                                                                          \
        for (size_t i = 0; i < keep; i += burst) {                                                 \
            put(cache, kept + i, burst);                                                           \
            __asm__ volatile("" : : : "memory");                                                   \
        }                                                                                          \
    }

#define DEFINE_POOL_CONTESTANT(variable, title, create_pool, create_cache, get, put)               \
    DEFINE_POOL_KERNEL(variable##_1, get, put, 1)                                                  \
    DEFINE_POOL_KERNEL(variable##_4, get, put, 4)                                                  \
    DEFINE_POOL_KERNEL(variable##_8, get, put, 8)                                                  \
    DEFINE_POOL_KERNEL(variable##_32, get, put, 32)                                                \
    DEFINE_POOL_KERNEL(variable##_any, get, put, unknown_size(32))                                 \
    const struct pool_contestant variable = {                                                      \
        title,                                                                                     \
        create_pool,                                                                               \
        create_cache,                                                                              \
        {variable##_1, variable##_4, variable##_8, variable##_32, variable##_any},                 \
    };

extern const struct pool_contestant dpdk_pool, our_pool;
extern const struct pool_contestant variable_rte, variable_memcpy, variable_stream;
extern const struct pool_contestant constant_rte, constant_memcpy, constant_stream;

#endif
