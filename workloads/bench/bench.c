/* SPDX-License-Identifier: BSD-3-Clause */
/* Joining driver and back end, and running them on their cores. */
#include "bench.h"

#include "fail.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STALL_SECONDS 5
#define TURNS_BETWEEN_CHECKS 4096

/* A cache line to itself, because the back end's thread polls it. */
struct driver_thread {
    _Alignas(64) atomic_bool finished;
    void (*drive)(void *);
    void *argument;
};

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static cpu_set_t only_cpu(int cpu)
{
    cpu_set_t set;

    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    return set;
}

/* Pins this thread to the first CPU that it may use, and returns the second. */
static int claim_two_cpus(void)
{
    cpu_set_t allowed;
    int cpus[2], found = 0;

    if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0)
        fail_errno("cannot read the CPU affinity");
    for (int cpu = 0; cpu < CPU_SETSIZE && found < 2; cpu++)
        if (CPU_ISSET(cpu, &allowed))
            cpus[found++] = cpu;
    if (found < 2)
        fail("--cores 2 needs two CPUs, and this process may use only one");

    cpu_set_t first = only_cpu(cpus[0]);
    if (sched_setaffinity(0, sizeof(first), &first) != 0)
        fail_errno("cannot move to CPU %d", cpus[0]);
    return cpus[1];
}

static const struct backend *load_peer(const char *path)
{
    char full_path[PATH_MAX];

    if (!realpath(path, full_path))
        fail_errno("cannot find the peer %s (it is built with pktpgo, if libdpdk-dev is there)",
                   path);
    void *module = dlopen(full_path, RTLD_NOW | RTLD_GLOBAL);
    const struct backend *backend = module ? dlsym(module, "peer_backend") : NULL;
    if (!backend)
        fail("cannot load the peer: %s", dlerror());
    return backend;
}

void bench_open(struct bench *bench, const struct options *options, uint32_t largest_frame)
{
    const struct guest_plan plan = {
        .packed = options->packed,
        .largest_frame = largest_frame,
        .payload_offset = options->payload_offset,
        .tx_buffers = options->tx_buffers,
        .buffer_sets = options->buffer_sets,
        .seed = options->seed,
    };

    bench->options = options;
    bench->threaded = options->two_cores && !options->floor;
    if (bench->threaded)
        bench->driver_cpu = claim_two_cpus();
    size_mix_shuffle(&options->mix, options->seed, bench->sequence);
    guest_create(&bench->guest, &plan);
    driver_init(&bench->driver, &bench->guest);
    bench->backend = options->floor  ? NULL
                     : options->peer ? load_peer(options->peer)
                                     : &own_backend;
    if (bench->backend)
        bench->backend->open(&bench->guest);
}

void bench_close(struct bench *bench)
{
    if (bench->backend)
        bench->backend->close();
    guest_destroy(&bench->guest);
}

static void *run_driver(void *argument)
{
    struct driver_thread *thread = argument;

    thread->drive(thread->argument);
    atomic_store(&thread->finished, true);
    return NULL;
}

void bench_run(struct bench *bench, void (*drive)(void *), void *argument)
{
    if (!bench->threaded) {
        drive(argument);
        return;
    }

    struct driver_thread thread = {.drive = drive, .argument = argument};
    void (*forward)(void) = bench->backend->forward;
    cpu_set_t cpu = only_cpu(bench->driver_cpu);
    pthread_attr_t attributes;
    pthread_t id;

    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof(cpu), &cpu);
    int error = pthread_create(&id, &attributes, run_driver, &thread);
    if (error)
        fail("cannot start the driver on CPU %d: %s", bench->driver_cpu, strerror(error));
    pthread_attr_destroy(&attributes);
    while (!atomic_load_explicit(&thread.finished, memory_order_relaxed))
        forward();
    pthread_join(id, NULL);
}

static void check_for_stall(const struct bench *bench, struct watchdog *watchdog)
{
    const char *fault = bench->backend->fault();

    if (fault)
        fail("the back end stopped: %s", fault);
    if (watchdog->idle_turns == TURNS_BETWEEN_CHECKS)
        watchdog->idle_since = seconds_now();
    else if (seconds_now() - watchdog->idle_since > STALL_SECONDS)
        fail("frames were lost: none has come back for %d s, after %" PRIu64, STALL_SECONDS,
             watchdog->frames);
}

void bench_turn(struct bench *bench, struct watchdog *watchdog, uint64_t frames)
{
    if (!bench->threaded)
        bench->backend->forward();
    if (frames != watchdog->frames) {
        watchdog->frames = frames;
        watchdog->idle_turns = 0;
    } else if (++watchdog->idle_turns % TURNS_BETWEEN_CHECKS == 0) {
        check_for_stall(bench, watchdog);
    }
}
