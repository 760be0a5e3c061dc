/* SPDX-License-Identifier: BSD-3-Clause */
/* Sending the size sequence as fast as it will go. Frames and bytes are counted, not looked at. */
#ifndef BENCH_STREAM_H
#define BENCH_STREAM_H

#include "bench.h"
#include "floor.h"

struct stream {
    struct bench *bench;
    struct floor floor;
    struct watchdog watchdog;
    uint64_t sent;
    uint64_t sent_bytes;
    uint64_t received;
    uint64_t received_bytes;
    unsigned buffers_to_come; /* of a frame in merged buffers */
};

void stream_init(struct stream *stream, struct bench *bench);
void stream_destroy(struct stream *stream);

/* These are for use within bench_run(). */

/* Streams for about that long, and returns frames per second. */
double stream_for(struct stream *stream, double seconds);

/* Sends `count` more frames, waits for all that are under way, and checks that no byte is lost. */
void stream_finish(struct stream *stream, uint64_t count);

#endif
