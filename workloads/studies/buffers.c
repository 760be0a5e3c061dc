/* SPDX-License-Identifier: BSD-3-Clause */
/* Places buffers in or out of cache, feeds a kernel with sizes, and checks what it wrote. */
#include "buffers.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#define CACHE_LINE 64
/* Cached buffers start anywhere in a window, so that no one distance between source and
 * destination decides the result. Both windows together fit L1. */
#define CACHED_WINDOW 8192
/* Each of source and destination: larger than the last-level cache that one core can use. */
#define ARENA_SIZE (64u << 20)
/* Too long for a branch predictor to learn. */
#define SEQUENCE_LENGTH (1u << 17)
#define LARGEST_FRAME 1514
#define VERIFIED_BYTES (BATCH_LENGTH * (LARGEST_BUFFER + CACHE_LINE))
#define BACKGROUND 0xee

struct run {
    const struct buffer_case *settings;
    struct place places[BATCH_LENGTH];
    uint16_t same_sizes[BATCH_LENGTH];
    size_t span; /* bytes of an arena that one batch covers; 0 if it stays in place */
};

static uint8_t *sources, *targets;
static uint16_t sequences[MIX_COUNT][SEQUENCE_LENGTH];
/* These go on from case to case, so that nothing is met again soon. */
static size_t arena_position, sequence_position;

static uint8_t *map_arena(void)
{
    uint8_t *arena =
        mmap(NULL, ARENA_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (arena == MAP_FAILED)
        study_fail("cannot map %u MiB of buffers: %s", ARENA_SIZE >> 20, strerror(errno));
    /* Packet buffers live in huge pages, where the system has them. */
    madvise(arena, ARENA_SIZE, MADV_HUGEPAGE);
    return arena;
}

void buffers_set_up(void)
{
    sources = map_arena();
    targets = map_arena();
    for (size_t i = 0; i < SEQUENCE_LENGTH; i++) {
        uint32_t twelfth = study_random(12);

        sequences[MIX_IMIX][i] = twelfth < 7 ? 60 : twelfth < 11 ? 590 : LARGEST_FRAME;
        sequences[MIX_32_TO_256][i] = 32 + study_random(256 - 32 + 1);
        sequences[MIX_60_TO_1514][i] = 60 + study_random(LARGEST_FRAME - 60 + 1);
    }
}

void buffers_give_mix(const uint32_t *sizes, size_t count)
{
    for (size_t i = 0; i < SEQUENCE_LENGTH; i++)
        sequences[MIX_GIVEN][i] = sizes[i % count];
}

const char *buffers_mix_name(enum mix mix)
{
    static const char *const names[MIX_COUNT] = {"none", "IMIX", "32-256", "60-1514", "given"};

    return names[mix];
}

/* Untouched pages would all be the same page of zeros, and so be cached. */
static void touch_arenas(size_t bytes)
{
    static size_t touched;

    if (bytes <= touched)
        return;
    memset(sources + touched, 1, bytes - touched);
    memset(targets + touched, 1, bytes - touched);
    touched = bytes;
}

static uint32_t misalignment(const struct buffer_case *settings)
{
    return settings->aligned ? 0 : study_random(CACHE_LINE);
}

static void place_in_window(struct run *run)
{
    for (size_t i = 0; i < BATCH_LENGTH; i++) {
        run->places[i].dst =
            study_random(CACHED_WINDOW / CACHE_LINE) * CACHE_LINE + misalignment(run->settings);
        run->places[i].src =
            study_random(CACHED_WINDOW / CACHE_LINE) * CACHE_LINE + misalignment(run->settings);
    }
}

/* A slot for each buffer, taken in an order that the prefetcher cannot follow. */
static void place_in_slots(struct run *run)
{
    size_t largest = run->settings->size ? run->settings->size : LARGEST_FRAME;
    size_t slot = (largest + 2 * CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;

    for (size_t i = 0; i < BATCH_LENGTH; i++) {
        size_t dst = study_random(i + 1), src = study_random(i + 1);

        run->places[i].dst = run->places[dst].dst;
        run->places[dst].dst = i * slot + misalignment(run->settings);
        run->places[i].src = run->places[src].src;
        run->places[src].src = i * slot + misalignment(run->settings);
    }
    run->span = BATCH_LENGTH * slot;
}

static void prepare(struct run *run, const struct buffer_case *settings, bool in_slots)
{
    *run = (struct run){.settings = settings};
    for (size_t i = 0; i < BATCH_LENGTH; i++)
        run->same_sizes[i] = settings->size;
    if (in_slots)
        place_in_slots(run);
    else
        place_in_window(run);
}

static const uint16_t *next_sizes(const struct run *run)
{
    if (run->settings->mix == MIX_NONE)
        return run->same_sizes;
    sequence_position = (sequence_position + BATCH_LENGTH) % SEQUENCE_LENGTH;
    return &sequences[run->settings->mix][sequence_position];
}

static size_t run_batch(void *context)
{
    const struct run *run = context;

    if (run->span == 0) {
        run->settings->kernel(targets, targets + 2 * (CACHED_WINDOW + LARGEST_BUFFER), run->places,
                              next_sizes(run));
        return BATCH_LENGTH;
    }
    if (arena_position + run->span > ARENA_SIZE)
        arena_position = 0;
    run->settings->kernel(targets + arena_position, sources + arena_position, run->places,
                          next_sizes(run));
    arena_position += run->span;
    return BATCH_LENGTH;
}

double buffers_measure(const void *settings, unsigned microseconds)
{
    const struct buffer_case *buffer_case = settings;
    struct run run;

    touch_arenas(buffer_case->cached ? 4 * (CACHED_WINDOW + LARGEST_BUFFER) : ARENA_SIZE);
    prepare(&run, buffer_case, !buffer_case->cached);
    return study_time(run_batch, &run, microseconds);
}

bool buffers_verify(const void *settings)
{
    static uint8_t expected[VERIFIED_BYTES];
    static bool sources_are_random;
    struct run run;

    for (size_t i = 0; !sources_are_random && i < VERIFIED_BYTES; i++)
        sources[i] = study_random(BACKGROUND);
    sources_are_random = true;

    prepare(&run, settings, true);
    const uint16_t *sizes = next_sizes(&run);
    memset(targets, BACKGROUND, run.span);
    memset(expected, BACKGROUND, run.span);
    for (size_t i = 0; i < BATCH_LENGTH; i++) {
        if (run.settings->fills)
            memset(expected + run.places[i].dst, 0, sizes[i]);
        else
            memcpy(expected + run.places[i].dst, sources + run.places[i].src, sizes[i]);
    }
    run.settings->kernel(targets, sources, run.places, sizes);
    return memcmp(targets, expected, run.span) == 0;
}
