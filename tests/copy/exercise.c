/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs every routine of pktcpy.h at every size and alignment, between guard pages.
 * It needs libc alone, so that it can be built for other architectures. */
#include "pktcpy.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define EVERY_SIZE_UP_TO 2100
#define EVERY_PAIR_UP_TO 130
#define ALIGNMENTS 64
#define MARGIN 128
#define GUARD_SIZE 65536
#define ARENA_SIZE (2 * GUARD_SIZE)
#define BACKGROUND 0xee
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct routine {
    const char *name;
    pktcpy_routine run;
};

static uint8_t *source;
static uint8_t *target;
static uint8_t background[MARGIN];

static uint8_t *map_between_guards(void)
{
    uint8_t *all =
        mmap(NULL, ARENA_SIZE + 2 * GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (all == MAP_FAILED || mprotect(all + GUARD_SIZE, ARENA_SIZE, PROT_READ | PROT_WRITE) != 0) {
        perror("mmap");
        exit(1);
    }
    return all + GUARD_SIZE;
}

static void set_up(void)
{
    uint32_t random = 1;

    source = map_between_guards();
    target = map_between_guards();
    for (size_t i = 0; i < ARENA_SIZE; i++) {
        random = random * 1664525 + 1013904223;
        source[i] = (random >> 16) % BACKGROUND;
    }
    mprotect(source, ARENA_SIZE, PROT_READ);
    memset(target, BACKGROUND, ARENA_SIZE);
    memset(background, BACKGROUND, MARGIN);
}

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

static void *fill_with_first_byte(void *dst, const void *src, size_t n)
{
    /* The bits above the low eight must be ignored. */
    return pktcpy_fill(dst, n > 0 ? *(const uint8_t *)src - 512 : 0, n);
}

static int holds_result(const struct routine *routine, const uint8_t *dst, const uint8_t *src,
                        size_t n)
{
    if (routine->run != fill_with_first_byte)
        return memcmp(dst, src, n) == 0;
    return n == 0 || (dst[0] == src[0] && memcmp(dst, dst + 1, n - 1) == 0);
}

static void check(const struct routine *routine, size_t n, size_t to, size_t from)
{
    uint8_t *dst = target + to;
    size_t before = at_most(to, MARGIN);
    size_t after = at_most(ARENA_SIZE - to - n, MARGIN);

    if (routine->run(dst, source + from, n) != dst ||
        !holds_result(routine, dst, source + from, n) ||
        memcmp(dst - before, background, before) != 0 || memcmp(dst + n, background, after) != 0) {
        printf("%s is wrong for %zu bytes from offset %zu to offset %zu\n", routine->name, n, from,
               to);
        exit(1);
    }
    memset(dst, BACKGROUND, n);
}

/* Each buffer in turn touches the guard below and the guard above, while the other takes every
 * alignment. Small sizes also get every pair of alignments. */
static void check_size(const struct routine *routine, size_t n)
{
    size_t last = ARENA_SIZE - n;

    for (size_t offset = 0; offset < ALIGNMENTS; offset++) {
        check(routine, n, offset, 0);
        check(routine, n, 0, offset);
        check(routine, n, last - offset, last);
        check(routine, n, last, last - offset);
        for (size_t other = 1; n <= EVERY_PAIR_UP_TO && other < ALIGNMENTS; other++)
            check(routine, n, offset, other);
    }
}

static void check_routine(const struct routine *routine)
{
    static const size_t samples[] = {2559, 4095, 4096, 4097, 9000, 16385, 32767, 65535, 65536};

    for (size_t n = 0; n <= EVERY_SIZE_UP_TO; n++)
        check_size(routine, n);
    for (size_t i = 0; i < COUNT(samples); i++)
        check_size(routine, samples[i]);
}

static void *copy_inline(void *dst, const void *src, size_t n)
{
    return pktcpy(dst, src, n);
}

static void *copy_dispatched(void *dst, const void *src, size_t n)
{
    return pktcpy_dispatch(dst, src, n);
}

/* The arithmetic that constant sizes fold away, run here on every size that it serves. */
static void *copy_as_constant(void *dst, const void *src, size_t n)
{
    pktcpy_constant(dst, src, n, PKTCPY_WIDTH);
    return dst;
}

#define CONSTANT_SIZES(X) X(0) X(1) X(15) X(31) X(32) X(60) X(64) X(76) X(160) X(256) X(257) X(1514)
#define COPY_CASE(size)                                                                            \
    case size:                                                                                     \
        return pktcpy(dst, src, size);
#define LIST_ITEM(size) size,

static void *copy_constant(void *dst, const void *src, size_t n)
{
    switch (n) {
        CONSTANT_SIZES(COPY_CASE)
    default:
        abort();
    }
}

static void check_constants(void)
{
    static const size_t sizes[] = {CONSTANT_SIZES(LIST_ITEM)};

    for (size_t i = 0; i < COUNT(sizes); i++)
        check_size(&(struct routine){"pktcpy of a constant size", copy_constant}, sizes[i]);
    for (size_t n = 0; n <= 8 * PKTCPY_WIDTH; n++)
        check_size(&(struct routine){"pktcpy_constant", copy_as_constant}, n);
}

int main(void)
{
    static const struct routine routines[] = {
        {"pktcpy", copy_inline},
        {"pktcpy_dispatch", copy_dispatched},
        {"pktcpy_stream", pktcpy_stream},
        {"pktcpy_fill", fill_with_first_byte},
    };

    set_up();
    for (size_t i = 0; i < COUNT(routines); i++)
        check_routine(&routines[i]);
    check_constants();
    printf("all routines are right with %d-byte moves\n", PKTCPY_WIDTH);
    return 0;
}
