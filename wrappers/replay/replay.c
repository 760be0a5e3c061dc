/* SPDX-License-Identifier: BSD-3-Clause */
/* Replays the recorded calls of one copy site through each of its candidate expansions.
 *
 *     replay train|serve [WEIGHT FILE START COUNT]...
 *
 * Each group of four names a strand: calls in the order in which one caller made them. A server
 * answers "run MICROSECONDS CANDIDATE" with "figure NANOSECONDS": the mean time of a call. */
#include "../sites/protocol.h"

/* pktpgo gives it a header with the candidates, and this list of them. */
#ifndef EACH_CANDIDATE
#define EACH_CANDIDATE(X) X(memcpy)
#endif

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_STRANDS = 32,
    WINDOW = 1 << PKTPGO_ORDER_ADDRESS_BITS,
    LARGEST = 1 << PKTPGO_ORDER_SIZE_BITS,
    PAGE = 4096,
    MOST_BYTES_IN_A_TURN = 8 << 20,
    WARMING_PART = 8,
    UNSEEN_CALLS = 8192
};

/* Of the weight. Where tests take every size that training saw, it decides what follows them. */
#define UNSEEN_SHARE 0.05

typedef struct {
    double weight;
    size_t count;
    uint64_t calls[PKTPGO_ORDER_CALLS];
} Strand;

static Strand strands[MOST_STRANDS + 1];
static size_t strand_count;
static _Alignas(PAGE) char sources[WINDOW + LARGEST], destinations[WINDOW + LARGEST];

#define DEFINE_LOOP(routine)                                                                       \
    static __attribute__((noinline)) void loop_##routine(const uint64_t *call, size_t count)       \
    {                                                                                              \
        char *dst = destinations;                                                                  \
        const char *src = sources;                                                                 \
        __asm__("" : "+r"(dst), "+r"(src));                                                        \
        for (const uint64_t *end = call + count; call < end; call++) {                             \
            size_t n = PKTPGO_ORDER_SIZE(*call);                                                   \
            __asm__("" : "+r"(n)); /* the compiler must know no bound of it */                     \
            routine(dst + PKTPGO_ORDER_DESTINATION(*call), src + PKTPGO_ORDER_SOURCE(*call), n);   \
            __asm__ volatile("" : : : "memory");                                                   \
        }                                                                                          \
    }
#define NAME_LOOP(routine) loop_##routine,

EACH_CANDIDATE(DEFINE_LOOP)
typedef void (*Loop)(const uint64_t *call, size_t count);
static volatile const Loop LOOPS[] = {EACH_CANDIDATE(NAME_LOOP)};
#define LOOP_COUNT (sizeof LOOPS / sizeof *LOOPS)

/* A short strand is repeated, and one of long copies is cut, so that all take about as long. */
static void add_strand(char *const *words)
{
    Strand *strand = &strands[strand_count++];
    const size_t count = strtoul(words[3], NULL, 10);
    FILE *file = fopen(words[1], "rb");
    if (!file || count == 0 || count > PKTPGO_ORDER_CALLS ||
        fseek(file, strtol(words[2], NULL, 10) * (long)sizeof(uint64_t), SEEK_SET) != 0 ||
        fread(strand->calls, sizeof(uint64_t), count, file) != count) {
        fprintf(stderr, "cannot read the recorded calls in %s\n", words[1]);
        exit(1);
    }
    fclose(file);
    strand->weight = strtod(words[0], NULL);
    for (size_t bytes = 0; strand->count < PKTPGO_ORDER_CALLS && bytes < MOST_BYTES_IN_A_TURN;
         strand->count++) {
        strand->calls[strand->count] = strand->calls[strand->count % count];
        bytes += PKTPGO_ORDER_SIZE(strand->calls[strand->count]);
    }
}

/* Sizes from 16 to 2,047 bytes, as many in each octave, at the first strand's addresses. */
static void add_unseen_strand(void)
{
    Strand *unseen = &strands[strand_count];
    for (size_t i = 0; i < strand_count; i++)
        unseen->weight += strands[i].weight * UNSEEN_SHARE / (1 - UNSEEN_SHARE);
    for (uint64_t random = 1; unseen->count < UNSEEN_CALLS; unseen->count++) {
        const uint64_t call = strands[0].calls[unseen->count % strands[0].count];
        random = random * 6364136223846793005U + 1;
        const uint64_t octave = UINT64_C(16) << (random >> 48) % 7;
        unseen->calls[unseen->count] =
            PKTPGO_ORDER_CALL(PKTPGO_ORDER_DESTINATION(call), PKTPGO_ORDER_SOURCE(call),
                              octave + (random >> 32) % octave);
    }
    strand_count++;
}

static double nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double time_candidate(Loop loop)
{
    double sum = 0, weights = 0;
    for (const Strand *strand = strands; strand < strands + strand_count; strand++) {
        loop(strand->calls, strand->count / WARMING_PART);
        const double start = nanoseconds();
        loop(strand->calls, strand->count);
        sum += strand->weight * (nanoseconds() - start + 1) / (double)strand->count;
        weights += strand->weight;
    }
    return sum / weights;
}

static void serve(void)
{
    add_unseen_strand();
    /* Pages that were never written are all one page. */
    memset(sources, 1, sizeof sources);
    memset(destinations, 1, sizeof destinations);
    for (char line[64]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        const char *last_word = strrchr(line, ' ');
        const size_t which = last_word ? strtoul(last_word, NULL, 10) : 0;
        printf("figure %.6g\n", time_candidate(LOOPS[which % LOOP_COUNT]));
    }
}

int main(int argc, char **argv)
{
    for (int i = 2; i + 3 < argc && strand_count < MOST_STRANDS; i += 4)
        add_strand(argv + i);
    if (strand_count == 0)
        return 2;
    if (strcmp(argv[1], "serve") == 0)
        serve();
    else
        for (size_t i = 0; i < LOOP_COUNT; i++)
            time_candidate(LOOPS[i]);
    return 0;
}
