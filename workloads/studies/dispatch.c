/* SPDX-License-Identifier: BSD-3-Clause */
/* The dispatch study: pktpgo-bench's vhost loop on one core, at four frame sizes. Its contestants
 * are the copy modes of the builds. */
#include "commands.h"
#include "stream.h"
#include "study.h"

#include <getopt.h>
#include <stdio.h>

#define TRAINING_FRAMES SEQUENCE_LENGTH
#define LARGEST_FRAME 1500

static struct options options;
static struct bench bench;
static struct stream stream;

/* Goes through pktpgo-bench's command line, so that both have the same defaults. */
static void open_loop(const char *command, uint32_t size, uint32_t largest)
{
    char words[][16] = {"pktpgo-bench", "", "--sizes", "", "--seed", ""};
    char *arguments[COUNT(words) + 1] = {0};

    snprintf(words[1], sizeof(words[1]), "%s", command);
    snprintf(words[3], sizeof(words[3]), "%u", size);
    snprintf(words[5], sizeof(words[5]), "%u", study_random(INT32_MAX));
    for (size_t i = 0; i < COUNT(words); i++)
        arguments[i] = words[i];
    optind = 0;
    options_parse(&options, COUNT(words), arguments);
    bench_open(&bench, &options, largest);
}

static void set_up(void)
{
    static const uint32_t sizes[] = {64, 256, 1024, LARGEST_FRAME};

    for (size_t i = 0; i < COUNT(sizes); i++)
        study_add_case(&sizes[i], sizeof(sizes[i]), "*/vhost-loop %u", sizes[i]);
    open_loop("serve", LARGEST_FRAME, LARGEST_FRAME);
    stream_init(&stream, &bench);
    stream_finish(&stream, RING_SIZE);
}

static double measure(const void *settings, unsigned microseconds)
{
    for (size_t i = 0; i < SEQUENCE_LENGTH; i++)
        bench.sequence[i] = *(const uint32_t *)settings;
    if (microseconds == STUDY_TRAINING) {
        stream_finish(&stream, TRAINING_FRAMES);
        return 0;
    }
    stream_for(&stream, microseconds / 4e6);

    double frames_per_second = stream_for(&stream, microseconds / 1e6);
    stream_finish(&stream, 0);
    return frames_per_second / 1e6;
}

/* pktpgo-bench's check needs a fresh loop, and ends the program at the first wrong byte. */
static bool verify_size(const void *settings)
{
    bench_close(&bench);
    size_mix_free(&options.mix);
    bench = (struct bench){0};
    open_loop("verify", *(const uint32_t *)settings, VERIFY_LARGEST_EXTRA);
    verify(&bench);
    return true;
}

int main(int argc, char **argv)
{
    const struct study study = {set_up, measure, verify_size, "*/vhost-loop 64", NULL};

    return study_main(&study, argc, argv);
}
