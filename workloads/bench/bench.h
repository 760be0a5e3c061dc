/* SPDX-License-Identifier: BSD-3-Clause */
/* A driver and a back end, joined by a guest's memory, on one core or two. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "backend.h"
#include "driver.h"
#include "options.h"

#define BURST 32

struct bench {
    const struct options *options;
    const struct backend *backend; /* NULL for the floor */
    bool threaded;
    int driver_cpu;
    struct guest guest;
    struct driver driver;
    uint32_t sequence[SEQUENCE_LENGTH];
};

/* Notices when frames stop coming back. Zero it before use. */
struct watchdog {
    uint64_t frames;
    unsigned idle_turns;
    double idle_since;
};

void bench_open(struct bench *bench, const struct options *options, uint32_t largest_frame);
void bench_close(struct bench *bench);

/* Calls `drive` with the back end at work. On two cores `drive` gets a thread, which ends with it,
 * and the calling thread polls the back end. */
void bench_run(struct bench *bench, void (*drive)(void *), void *argument);

/* Gives the back end its turn, if it shares the driver's core. Exits with a message if the count
 * of frames received has been stuck for long. */
void bench_turn(struct bench *bench, struct watchdog *watchdog, uint64_t frames);

double seconds_now(void);

#endif
