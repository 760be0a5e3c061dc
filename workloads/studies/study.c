/* SPDX-License-Identifier: BSD-3-Clause */
/* The command line of a study program, its clock, and its side of the slice protocol. */
#include "study.h"

#include <errno.h>
#include <pktpgo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TRAINING_MICROSECONDS 300
#define LONGEST_SLICE_MICROSECONDS 60000000
/* Reading the clock takes as long as dozens of small copies. */
#define OPERATIONS_PER_CLOCK_READ 2048

struct study_case {
    char *name;
    void *settings;
};

static struct study_case *cases;
static size_t case_count;

void study_fail(const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "%s: ", program_invocation_short_name);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void *study_allocate(size_t size)
{
    void *memory;

    if (posix_memalign(&memory, 64, size) != 0)
        study_fail("out of memory");
    return memset(memory, 0, size);
}

void study_add_case(const void *settings, size_t size, const char *name_format, ...)
{
    struct study_case added = {.settings = study_allocate(size)};
    struct study_case *grown = reallocarray(cases, case_count + 1, sizeof(*cases));
    va_list arguments;

    va_start(arguments, name_format);
    int length = vasprintf(&added.name, name_format, arguments);
    va_end(arguments);
    if (length < 0 || !grown)
        study_fail("out of memory");
    memcpy(added.settings, settings, size);
    cases = grown;
    cases[case_count++] = added;
}

uint32_t study_random(uint32_t limit)
{
    return (uint64_t)lrand48() * limit >> 31;
}

static double now_in_microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static double repeat(size_t (*batch)(void *), void *context, double microseconds)
{
    double start = now_in_microseconds();
    double elapsed;
    size_t operations = 0;

    do {
        size_t goal = operations + OPERATIONS_PER_CLOCK_READ;

        while (operations < goal)
            operations += batch(context);
        elapsed = now_in_microseconds() - start;
    } while (elapsed < microseconds);
    return operations / elapsed;
}

double study_time(size_t (*batch)(void *context), void *context, unsigned microseconds)
{
    repeat(batch, context, microseconds / 4.0);
    return repeat(batch, context, microseconds);
}

static void train(const struct study *study)
{
    pktpgo_profile_begin();
    for (size_t i = 0; i < case_count; i++)
        study->measure(cases[i].settings, TRAINING_MICROSECONDS);
    pktpgo_profile_end();
    printf("trained %zu cases\n", case_count);
}

static void verify(const struct study *study)
{
    for (size_t i = 0; i < case_count; i++)
        if (!study->verify(cases[i].settings))
            study_fail("wrong result in case %s", cases[i].name);
    printf("verified %zu cases\n", case_count);
}

static void serve(const struct study *study)
{
    char line[64];

    for (size_t i = 0; i < case_count; i++)
        printf("case %s\n", cases[i].name);
    puts("ready");
    while (fflush(stdout) == 0 && fgets(line, sizeof(line), stdin)) {
        unsigned microseconds;
        size_t index;

        if (sscanf(line, "run %9u %9zu", &microseconds, &index) != 2 || index >= case_count ||
            microseconds > LONGEST_SLICE_MICROSECONDS)
            study_fail("expected \"run MICROSECONDS INDEX\", for up to 60 s and an index below %zu",
                       case_count);
        printf("figure %.6g\n", study->measure(cases[index].settings, microseconds));
    }
}

int study_main(const struct study *study, int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(const struct study *study);
    } commands[] = {{"train", train}, {"verify", verify}, {"serve", serve}};
    const char *seed = argc == 3 ? argv[2] : "1";
    bool well_formed = (argc == 2 || argc == 3) && seed[strspn(seed, "0123456789")] == '\0';

    for (size_t i = 0; well_formed && i < COUNT(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            srand48((long)strtoull(seed, NULL, 10));
            study->set_up();
            commands[i].run(study);
            return 0;
        }
    }
    fprintf(stderr, "usage: %s train|verify|serve [SEED]\n", program_invocation_short_name);
    return 2;
}
