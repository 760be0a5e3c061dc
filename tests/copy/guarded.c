/* SPDX-License-Identifier: BSD-3-Clause */
#include "guarded.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define MARGIN 128
#define GUARD_SIZE 65536
#define ARENA_SIZE (2 * GUARD_SIZE)
#define BACKGROUND 0xee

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

void guarded_set_up(void)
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

void *guarded_end(void)
{
    return map_between_guards() + ARENA_SIZE;
}

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

static int holds_result(const struct routine *routine, const uint8_t *dst, const uint8_t *src,
                        size_t n)
{
    if (!routine->fills)
        return memcmp(dst, src, n) == 0;
    return n == 0 || (dst[0] == src[0] && memcmp(dst, dst + 1, n - 1) == 0);
}

void guarded_check(const struct routine *routine, size_t n, size_t to, size_t from)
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

void guarded_check_edges(const struct routine *routine, size_t n, size_t offset)
{
    size_t last = ARENA_SIZE - n;

    guarded_check(routine, n, offset, 0);
    guarded_check(routine, n, 0, offset);
    guarded_check(routine, n, last - offset, last);
    guarded_check(routine, n, last, last - offset);
}
