/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-bench train: a fixed amount of forwarding, with only that in the profile. */
#include "commands.h"
#include "pktpgo.h"
#include "stream.h"

#include <inttypes.h>
#include <stdio.h>

#define DEFAULT_PACKETS (4 * SEQUENCE_LENGTH)

struct training {
    struct stream stream;
    uint64_t packets;
};

static void send_packets(void *argument)
{
    struct training *training = argument;

    stream_finish(&training->stream, training->packets);
}

void train(struct bench *bench)
{
    const struct options *options = bench->options;
    uint64_t packets = options->packets ? options->packets : DEFAULT_PACKETS;
    /* The first lap fills the pool's cache and finds the memory region, which is still set-up. */
    struct training training = {.packets = RING_SIZE};

    stream_init(&training.stream, bench);
    bench_run(bench, send_packets, &training);

    uint64_t bytes_before = training.stream.sent_bytes;
    training.packets = packets;
    pktpgo_profile_begin();
    double start = seconds_now();
    bench_run(bench, send_packets, &training);
    double elapsed = seconds_now() - start;
    pktpgo_profile_end();

    printf("packets %" PRIu64 "\n", packets);
    printf("bytes %" PRIu64 "\n", training.stream.sent_bytes - bytes_before);
    printf("rate %.3f Mpps\n", (double)packets / elapsed / 1e6);
    if (size_mix_print_too_large(&options->mix, ""))
        putchar('\n');
    stream_destroy(&training.stream);
}
