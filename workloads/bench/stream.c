/* SPDX-License-Identifier: BSD-3-Clause */
/* The driver's loop in training and measuring. */
#include "stream.h"

#include "fail.h"

#include <inttypes.h>
#include <linux/virtio_net.h>
#include <string.h>

/* Keeps the cost of reading the clock well under 1%. */
#define STEPS_BETWEEN_CLOCKS 32

void stream_init(struct stream *stream, struct bench *bench)
{
    *stream = (struct stream){.bench = bench};
    if (!bench->backend)
        floor_init(&stream->floor, &bench->guest, bench->sequence);
}

void stream_destroy(struct stream *stream)
{
    floor_destroy(&stream->floor);
}

/* The next sizes of the sequence: at most *count, which is cut to a burst. */
static const uint32_t *next_sizes(struct stream *stream, uint64_t *count)
{
    size_t start = stream->sent % SEQUENCE_LENGTH;
    const uint32_t *sizes = &stream->bench->sequence[start];
    uint32_t bytes = 0;

    if (*count > BURST)
        *count = BURST;
    if (*count > SEQUENCE_LENGTH - start)
        *count = SEQUENCE_LENGTH - start;
    for (size_t i = 0; i < *count; i++)
        bytes += sizes[i];
    stream->sent += *count;
    stream->sent_bytes += bytes;
    return sizes;
}

static unsigned count_merged_frames(struct stream *stream, const struct vring_used_elem *filled,
                                    unsigned count)
{
    unsigned frames = 0;

    for (unsigned i = 0; i < count; i++) {
        if (stream->buffers_to_come == 0) {
            struct virtio_net_hdr_v1 header = {.num_buffers = 1};

            if (filled[i].len == RX_CAPACITY)
                memcpy(&header, driver_buffer(&stream->bench->driver.rx, filled[i].id),
                       sizeof(header));
            stream->buffers_to_come = header.num_buffers;
        }
        frames += --stream->buffers_to_come == 0;
    }
    return frames;
}

/* Returns how many buffers there were. Only a full buffer can be followed by more of its frame. */
static unsigned receive(struct stream *stream)
{
    struct vring_used_elem filled[2 * BURST];
    unsigned count = driver_collect(&stream->bench->driver, filled, 2 * BURST);
    uint32_t bytes = 0, full = 0;

    for (size_t i = 0; i < count; i++) {
        bytes += filled[i].len;
        full += filled[i].len == RX_CAPACITY;
    }
    bool merged = full > 0 || stream->buffers_to_come > 0;
    stream->received += merged ? count_merged_frames(stream, filled, count) : count;
    stream->received_bytes += bytes;
    driver_refill(&stream->bench->driver);
    return count;
}

/* Sends a burst, of at most `most` frames, and takes in what has come back. */
static void step(struct stream *stream, uint64_t most)
{
    struct bench *bench = stream->bench;

    if (!bench->backend) {
        const uint32_t *sizes = next_sizes(stream, &most);

        floor_copy(&stream->floor, sizes, most);
        stream->received = stream->sent;
        return;
    }
    if (driver_reclaim(&bench->driver) >= BURST) {
        const uint32_t *sizes = next_sizes(stream, &most);

        driver_transmit(&bench->driver, sizes, most);
    }
    bench_turn(bench, &stream->watchdog, stream->received);
    /* Large frames take more buffers than one call collects. */
    while (receive(stream) > 0 && bench->options->mix.largest > RX_CAPACITY - HEADER_SIZE)
        continue;
}

double stream_for(struct stream *stream, double seconds)
{
    uint64_t before = stream->received;
    double start = seconds_now();
    double elapsed;

    /* A figure of zero would say only that the other thread was not scheduled. */
    do {
        for (unsigned i = 0; i < STEPS_BETWEEN_CLOCKS; i++)
            step(stream, BURST);
        elapsed = seconds_now() - start;
    } while (elapsed < seconds || stream->received == before);
    return (double)(stream->received - before) / elapsed;
}

void stream_finish(struct stream *stream, uint64_t count)
{
    uint64_t goal = stream->sent + count;

    while (stream->received < goal)
        step(stream, goal - stream->sent);
    if (stream->bench->backend &&
        stream->received_bytes != stream->sent_bytes + stream->sent * HEADER_SIZE)
        fail("%" PRIu64 " frames of %" PRIu64 " bytes came back as %" PRIu64 " of %" PRIu64,
             stream->sent, stream->sent_bytes, stream->received,
             stream->received_bytes - stream->received * HEADER_SIZE);
}
