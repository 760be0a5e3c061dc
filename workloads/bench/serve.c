/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-bench serve: timed slices of forwarding, on request. */
#include "commands.h"
#include "fail.h"
#include "stream.h"

#include <stdio.h>
#include <string.h>

#define WARM_UP_SECONDS 0.001
/* Other contestants have had the caches and branch predictors since the last slice. */
#define REWARM_SECONDS 0.0003
#define LONGEST_SLICE_MICROSECONDS UINT64_C(3600000000)

struct slice {
    struct stream stream;
    double seconds;
    double frames_per_second;
};

static void run_slice(void *argument)
{
    struct slice *slice = argument;

    stream_for(&slice->stream, REWARM_SECONDS);
    slice->frames_per_second = stream_for(&slice->stream, slice->seconds);
    stream_finish(&slice->stream, 0);
}

static void print_ready(const struct bench *bench)
{
    const char *note = bench->backend ? bench->backend->note() : FLOOR_NOTE;

    printf("ready%s%s", note ? " " : "", note ? note : "");
    size_mix_print_too_large(&bench->options->mix, note ? "; " : " ");
    putchar('\n');
}

/* Returns false at the end of the input. */
static bool read_request(double *seconds)
{
    static const char verb[] = "run ";
    char line[128];
    uint64_t microseconds;

    do {
        if (!fgets(line, sizeof(line), stdin))
            return false;
        line[strcspn(line, "\r\n")] = '\0';
    } while (line[0] == '\0');
    if (strncmp(line, verb, strlen(verb)) != 0 ||
        !parse_number(line + strlen(verb), &microseconds) ||
        microseconds > LONGEST_SLICE_MICROSECONDS)
        fail_usage("expected \"run MICROSECONDS\", of at most an hour, not \"%s\"", line);
    *seconds = (double)microseconds / 1e6;
    return true;
}

void serve(struct bench *bench)
{
    struct slice slice = {.seconds = WARM_UP_SECONDS};

    stream_init(&slice.stream, bench);
    bench_run(bench, run_slice, &slice);
    print_ready(bench);
    while (fflush(stdout) == 0 && read_request(&slice.seconds)) {
        bench_run(bench, run_slice, &slice);
        printf("figure %.6g\n", slice.frames_per_second / 1e6);
    }
    stream_destroy(&slice.stream);
}
