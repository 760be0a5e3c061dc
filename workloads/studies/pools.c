/* SPDX-License-Identifier: BSD-3-Clause */
/* The pool study: its cases, and running them on one thread or two. */
#include "pools.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define THREADS 2
#define SMALL_RING 8192
#define LARGE_RING 262144 /* 2 MiB of pointers: more than L2 holds */
#define PAGE_POINTERS (4096 / sizeof(void *))

struct pool_case {
    pool_kernel *kernel;
    void *caches[THREADS];
    size_t keep;
    unsigned threads;
};

struct worker {
    _Alignas(CACHE_LINE) struct packet *room[PAGE_POINTERS + MOST_KEPT];
    struct packet **kept;
    const struct pool_case *settings;
    void *cache;
    unsigned microseconds;
    double figure;
};

static struct worker workers[THREADS];
static cpu_set_t worker_cpus[THREADS];
static atomic_uint workers_started;

static size_t run_batch(void *context)
{
    struct worker *worker = context;

    worker->settings->kernel(worker->cache, worker->kept, worker->settings->keep);
    return worker->settings->keep;
}

static void *work(void *context)
{
    struct worker *worker = context;

    atomic_fetch_add(&workers_started, 1);
    while (atomic_load(&workers_started) < worker->settings->threads)
        sched_yield();
    worker->figure = study_time(run_batch, worker, worker->microseconds);
    return NULL;
}

static pthread_t start_second_worker(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof(cpu_set_t), &worker_cpus[1]);
    int status = pthread_create(&thread, &attributes, work, &workers[1]);
    if (status != 0)
        study_fail("cannot start a thread: %s", strerror(status));
    pthread_attr_destroy(&attributes);
    return thread;
}

/* Millions of objects a second that were both taken and given back, by all threads together. */
static double measure(const void *settings, unsigned microseconds)
{
    const struct pool_case *pool_case = settings;
    const size_t line = CACHE_LINE / sizeof(void *);

    for (size_t i = 0; i < THREADS; i++) {
        workers[i].kept = &workers[i].room[study_random(PAGE_POINTERS / line) * line];
        workers[i].settings = pool_case;
        workers[i].cache = pool_case->caches[i];
        workers[i].microseconds = microseconds;
    }
    atomic_store(&workers_started, 0);
    if (pool_case->threads == 1) {
        work(&workers[0]);
        return workers[0].figure;
    }

    pthread_t second = start_second_worker();
    work(&workers[0]);
    pthread_join(second, NULL);
    return workers[0].figure + workers[1].figure;
}

static int compare_pointers(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(void *));
}

/* After a short run, the objects that a thread held at one time are still all different. */
static bool verify(const void *settings)
{
    const struct pool_case *pool_case = settings;

    for (size_t i = 0; i < THREADS; i++)
        memset(workers[i].room, 0, sizeof(workers[i].room));
    measure(settings, 1);
    for (size_t i = 0; i < pool_case->threads; i++) {
        struct packet **kept = workers[i].kept;

        qsort(kept, pool_case->keep, sizeof(*kept), compare_pointers);
        for (size_t k = 0; k < pool_case->keep; k++)
            if (!kept[k] || (k > 0 && kept[k] == kept[k - 1]))
                return false;
    }
    return true;
}

/* Gives each worker a CPU of its own, and returns how many got one. */
static unsigned choose_cpus(void)
{
    cpu_set_t allowed;
    unsigned found = 0;

    sched_getaffinity(0, sizeof(allowed), &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE && found < THREADS; cpu++) {
        if (CPU_ISSET(cpu, &allowed)) {
            CPU_SET(cpu, &worker_cpus[found]);
            found++;
        }
    }
    sched_setaffinity(0, sizeof(cpu_set_t), &worker_cpus[0]);
    return found;
}

static void add_cases(const struct pool_contestant *contestant, uint32_t ring_size, unsigned cpus)
{
    static const char *const bursts[BURST_COUNT] = {"1", "4", "8", "32", "32-variable"};
    static const size_t keeps[] = {32, 128, 512, 1024, MOST_KEPT};
    void *pool = contestant->create_pool(ring_size);
    struct pool_case settings = {
        .caches = {contestant->create_cache(pool), contestant->create_cache(pool)}};

    for (settings.threads = 1; settings.threads <= cpus; settings.threads++) {
        for (int burst = BURST_COUNT - 1; burst >= 0; burst--) {
            for (size_t i = 0; i < COUNT(keeps); i++) {
                settings.kernel = contestant->kernels[burst];
                settings.keep = keeps[i];
                study_add_case(&settings, sizeof(settings), "%s/%s/%s/burst-%s %zu",
                               contestant->name, settings.threads == 1 ? "1-thread" : "2-threads",
                               ring_size == SMALL_RING ? "small-ring" : "large-ring", bursts[burst],
                               settings.keep);
            }
        }
    }
}

static void set_up(void)
{
    static const struct pool_contestant *const contestants[] = {
        &dpdk_pool,       &our_pool,     &variable_rte,    &variable_memcpy,
        &variable_stream, &constant_rte, &constant_memcpy, &constant_stream,
    };
    unsigned cpus = choose_cpus();

    for (size_t i = 0; i < COUNT(contestants); i++) {
        add_cases(contestants[i], SMALL_RING, cpus);
        add_cases(contestants[i], LARGE_RING, cpus);
    }
}

int main(int argc, char **argv)
{
    const struct study study = {set_up, measure, verify, "pool/1-thread/small-ring/burst-32 512",
                                NULL};

    return study_main(&study, argc, argv);
}
