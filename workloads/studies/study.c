/* SPDX-License-Identifier: BSD-3-Clause */
/* The command line of a study program, its clock, and its side of the slice protocol. */
#include "study.h"

#include <errno.h>
#include <pktpgo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

/* Every case gets the same count: were it the same time, the compiler would think slow ones cold.
 */
#define TRAINING_OPERATIONS (1u << 18)
#define LEAST_TRAINING_OPERATIONS 4096
#define LONGEST_SLICE_MICROSECONDS 60000000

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

/* Reading the clock takes as long as dozens of small copies, so it is done ever more rarely. */
static double repeat(size_t (*batch)(void *), void *context, double microseconds)
{
    double start = now_in_microseconds();
    double elapsed;
    size_t operations = 0, batches = 1;

    do {
        for (size_t i = 0; i < batches; i++)
            operations += batch(context);
        elapsed = now_in_microseconds() - start;
        if (elapsed < microseconds / 8)
            batches *= 2;
    } while (elapsed < microseconds);
    return operations / elapsed;
}

double study_time(size_t (*batch)(void *context), void *context, unsigned microseconds)
{
    if (microseconds == STUDY_TRAINING) {
        size_t operations = 0;

        while (operations < TRAINING_OPERATIONS / case_count + LEAST_TRAINING_OPERATIONS)
            operations += batch(context);
        return 0;
    }
    repeat(batch, context, microseconds / 4.0);

    /* The median of three parts leaves out one in which the CPU was taken away. */
    double first = repeat(batch, context, microseconds / 3.0);
    double second = repeat(batch, context, microseconds / 3.0);
    double third = repeat(batch, context, microseconds / 3.0);
    return MAX(MIN(first, second), MIN(MAX(first, second), third));
}

static void train(const struct study *study)
{
    pktpgo_profile_begin();
    for (size_t i = 0; i < case_count; i++)
        study->measure(cases[i].settings, STUDY_TRAINING);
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

static size_t find_headline(const struct study *study)
{
    for (size_t i = 0; study->headline && i < case_count; i++)
        if (strcmp(cases[i].name, study->headline) == 0)
            return i;
    if (study->headline)
        study_fail("there is no case %s", study->headline);
    return 0;
}

static void serve(const struct study *study)
{
    const size_t headline = find_headline(study);
    char line[64];

    for (size_t i = 0; study->headline && i < case_count; i++)
        printf("case %s\n", cases[i].name);
    if (study->headline)
        printf("ready the workload's own figure is the case %s\n", study->headline);
    else
        puts("ready");
    while (fflush(stdout) == 0 && fgets(line, sizeof(line), stdin)) {
        unsigned microseconds;
        size_t index = headline;

        if (sscanf(line, "run %9u %9zu", &microseconds, &index) < 1 || index >= case_count ||
            microseconds == 0 || microseconds > LONGEST_SLICE_MICROSECONDS)
            study_fail("expected \"run MICROSECONDS [INDEX]\", from 1 us to 60 s, index below %zu",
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
    const int own_words = study->read_traffic ? 3 : 2;
    const char *seed = argc > own_words ? argv[own_words] : "1";
    bool well_formed =
        (argc == own_words || argc == own_words + 1) && seed[strspn(seed, "0123456789")] == '\0';

    for (size_t i = 0; well_formed && i < COUNT(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            srand48((long)strtoull(seed, NULL, 10));
            study->set_up();
            if (study->read_traffic)
                study->read_traffic(argv[2]);
            commands[i].run(study);
            return 0;
        }
    }
    fprintf(stderr, "usage: %s train|verify|serve %s[SEED]\n", program_invocation_short_name,
            study->read_traffic ? "TRAFFIC_FILE " : "");
    return 2;
}
