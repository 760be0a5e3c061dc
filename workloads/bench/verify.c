/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-bench verify: every byte of every frame must come back, and no byte near it may change.
 *
 * After the mix come sizes that are not in it. A profile leaves a fast path for the trained sizes
 * and a fall-back for the others, and both have to be right. */
#include "commands.h"
#include "fail.h"
#include "random.h"
#include "vhost_burst.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for the 16-bit ring indices to wrap, unless that would take long. */
#define DEFAULT_PACKETS (SEQUENCE_LENGTH + 2 * RING_SIZE)
#define DEFAULT_BYTES (100 << 20)
#define PATTERN_STARTS 65521
#define POISON 0xa5

struct verifier {
    struct bench *bench;
    uint64_t mix_frames;
    uint64_t total_frames;
    uint64_t sent;
    uint64_t received;
    uint64_t bytes;
    uint32_t offset; /* how much of the frame being received has come */
    uint32_t buffers_to_come;
    uint8_t pattern[PATTERN_STARTS + VHOST_MAX_FRAME];
};

static uint32_t frame_size(const struct verifier *verifier, uint64_t frame)
{
    if (frame < verifier->mix_frames)
        return verifier->bench->sequence[frame % SEQUENCE_LENGTH];
    if (frame - verifier->mix_frames < VERIFY_LARGEST_EXTRA)
        return frame - verifier->mix_frames + 1;
    return verifier->bench->options->mix.largest;
}

/* Frames are different stretches of one random pattern. */
static const uint8_t *frame_bytes(const struct verifier *verifier, uint64_t frame)
{
    return &verifier->pattern[frame * 257 % PATTERN_STARTS];
}

/* Bursts have every length, so that they end at every place in the ring. */
static void send_burst(struct verifier *verifier, uint64_t *random)
{
    struct driver *driver = &verifier->bench->driver;
    unsigned room = driver_reclaim(driver);
    unsigned wanted = 1 + random_below(random, 2 * BURST);
    uint32_t sizes[2 * BURST];
    unsigned count = 0;

    for (; count < wanted && count < room && verifier->sent < verifier->total_frames; count++) {
        sizes[count] = frame_size(verifier, verifier->sent);
        memcpy(driver_buffer(&driver->tx, driver->tx.offered + count) + HEADER_SIZE,
               frame_bytes(verifier, verifier->sent), sizes[count]);
        verifier->sent++;
    }
    driver_transmit(driver, sizes, count);
}

__attribute__((noreturn)) static void reject(const struct verifier *verifier, const char *problem)
{
    fail("frame %" PRIu64 ", of %u bytes, is wrong at byte %u: %s", verifier->received,
         frame_size(verifier, verifier->received), verifier->offset, problem);
}

static void check_header(struct verifier *verifier, const uint8_t *buffer, uint32_t length)
{
    static const uint8_t no_offloads[sizeof(struct virtio_net_hdr)];
    struct virtio_net_hdr_v1 header;

    memcpy(&header, buffer, sizeof(header));
    if (length < HEADER_SIZE || header.num_buffers == 0 ||
        memcmp(&header, no_offloads, sizeof(no_offloads)) != 0)
        reject(verifier, "its net header is not that of a plain frame");
    verifier->buffers_to_come = header.num_buffers;
}

static void check_payload(struct verifier *verifier, const uint8_t *payload, uint32_t length)
{
    const uint8_t *expected = frame_bytes(verifier, verifier->received) + verifier->offset;

    if (length > frame_size(verifier, verifier->received) - verifier->offset)
        reject(verifier, "it came back longer");
    if (memcmp(payload, expected, length) != 0) {
        for (; *payload == *expected; payload++, expected++)
            verifier->offset++;
        reject(verifier, "the byte differs from the one sent");
    }
    verifier->offset += length;
}

static bool is_poison(const uint8_t *bytes, size_t length)
{
    return bytes[0] == POISON && memcmp(bytes, bytes + 1, length - 1) == 0;
}

static void check_buffer(struct verifier *verifier, uint32_t number, struct vring_used_elem filled)
{
    uint8_t *buffer = driver_buffer(&verifier->bench->driver.rx, number);
    uint32_t header = verifier->buffers_to_come == 0 ? HEADER_SIZE : 0;

    if (verifier->received == verifier->total_frames)
        reject(verifier, "it was never sent");
    if (filled.id != number % RING_SIZE || filled.len > RX_CAPACITY)
        reject(verifier, "its used entry has the wrong id or length");
    if (header)
        check_header(verifier, buffer, filled.len);
    check_payload(verifier, buffer + header, filled.len - header);
    uint32_t end = filled.len > HEADER_SIZE ? filled.len : HEADER_SIZE;
    if (!is_poison(buffer - BUFFER_MARGIN, BUFFER_MARGIN) ||
        !is_poison(buffer + end, RX_CAPACITY + BUFFER_MARGIN - end))
        reject(verifier, "bytes outside the frame were written");
    /* Headers are left in every other lap, for a back end that writes only those that differ. */
    uint32_t kept = number & RING_SIZE ? header : 0;
    memset(buffer + kept, POISON, filled.len - kept);
    if (--verifier->buffers_to_come > 0)
        return;
    if (verifier->offset != frame_size(verifier, verifier->received))
        reject(verifier, "it came back shorter");
    verifier->bytes += verifier->offset;
    verifier->offset = 0;
    verifier->received++;
}

static void exchange_frames(void *argument)
{
    struct verifier *verifier = argument;
    struct driver *driver = &verifier->bench->driver;
    uint64_t random = verifier->bench->options->seed;
    struct watchdog watchdog = {0};

    while (verifier->received < verifier->total_frames) {
        struct vring_used_elem filled[RING_SIZE];
        uint32_t first = driver->rx.returned;

        send_burst(verifier, &random);
        bench_turn(verifier->bench, &watchdog, verifier->received);
        /* Every so often the receive ring is left to fill up. */
        if (random_below(&random, 4) != 0)
            continue;
        unsigned count = driver_collect(driver, filled, RING_SIZE);
        for (unsigned i = 0; i < count; i++)
            check_buffer(verifier, first + i, filled[i]);
        driver_refill(driver);
    }
}

static uint64_t default_frames(const struct bench *bench)
{
    uint64_t frames = 0;

    for (uint64_t bytes = 0; frames < DEFAULT_PACKETS && bytes < DEFAULT_BYTES; frames++)
        bytes += bench->sequence[frames % SEQUENCE_LENGTH];
    return frames;
}

void verify(struct bench *bench)
{
    const struct options *options = bench->options;
    struct verifier *verifier = calloc(1, sizeof(*verifier));
    uint64_t random = options->seed;

    if (!verifier)
        fail("out of memory");
    verifier->bench = bench;
    verifier->mix_frames = options->packets ? options->packets : default_frames(bench);
    verifier->total_frames = verifier->mix_frames + VERIFY_LARGEST_EXTRA + 1;
    for (size_t i = 0; i < sizeof(verifier->pattern); i++)
        verifier->pattern[i] = (uint8_t)random_next(&random);
    for (unsigned i = 0; i < RING_SIZE; i++)
        memset(driver_buffer(&bench->driver.rx, i) - BUFFER_MARGIN, POISON,
               RX_CAPACITY + 2 * BUFFER_MARGIN);
    bench_run(bench, exchange_frames, verifier);
    printf("verified %" PRIu64 " frames, %" PRIu64 " bytes", verifier->received, verifier->bytes);
    size_mix_print_too_large(&options->mix, "; ");
    putchar('\n');
    free(verifier);
}
