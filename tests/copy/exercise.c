/* SPDX-License-Identifier: BSD-3-Clause */
/* Runs every routine of pktcpy.h at every size and alignment, between guard pages.
 * It needs libc alone, so that it can be built for other architectures. */
#include "guarded.h"
#include "pktcpy.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EVERY_PAIR_UP_TO 130

static void *fill_with_first_byte(void *dst, const void *src, size_t n)
{
    /* The bits above the low eight must be ignored. */
    return pktcpy_fill(dst, n > 0 ? *(const uint8_t *)src - 512 : 0, n);
}

/* Small sizes also get every pair of alignments. */
static void check_size(const struct routine *routine, size_t n)
{
    for (size_t offset = 0; offset < ALIGNMENTS; offset++) {
        guarded_check_edges(routine, n, offset);
        for (size_t other = 1; n <= EVERY_PAIR_UP_TO && other < ALIGNMENTS; other++)
            guarded_check(routine, n, offset, other);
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
        check_size(&(struct routine){"pktcpy of a constant size", copy_constant, false}, sizes[i]);
    for (size_t n = 0; n <= 8 * PKTCPY_WIDTH; n++)
        check_size(&(struct routine){"pktcpy_constant", copy_as_constant, false}, n);
}

static size_t least, most;

static void *copy_between(void *dst, const void *src, size_t n)
{
    return pktcpy_between(dst, src, n, least, most);
}

static void *copy_unrolled(void *dst, const void *src, size_t n)
{
    return pktcpy_unrolled(dst, src, n);
}

/* The same for the arithmetic of constant bounds. */
static void check_bounds(void)
{
    static const size_t bounds[] = {0,  1,  2,   3,   4,   7,   8,   15,  16,  31,  32,  33,  60,
                                    64, 65, 100, 128, 192, 193, 256, 257, 385, 512, 513, 2049};

    for (size_t n = 0; n <= EVERY_SIZE_UP_TO; n++)
        guarded_check_edges(&(struct routine){"pktcpy_unrolled", copy_unrolled, false}, n,
                            n % ALIGNMENTS);
    for (size_t low = 0; low < COUNT(bounds); low++)
        for (size_t high = low; high < COUNT(bounds); high++) {
            least = bounds[low];
            most = bounds[high];
            for (size_t n = least; n <= most; n++)
                guarded_check_edges(&(struct routine){"pktcpy_between", copy_between, false}, n,
                                    (n + low) % ALIGNMENTS);
        }
}

/* Every list of copies ends at a guard, so a look past its last element faults. */
static struct pktcpy_copy *list_end;

/* A burst of uneven parts, with an empty copy after a long one. */
static void *copy_in_parts(void *dst, const void *src, size_t n)
{
    const size_t cuts[] = {0, n / 8, n / 2, n / 2, n};
    const size_t count = COUNT(cuts) - 1;
    struct pktcpy_copy *const copies = list_end - count;

    for (size_t i = 0; i < count; i++)
        copies[i] = (struct pktcpy_copy){pktcpy_to(dst, cuts[i]), pktcpy_from(src, cuts[i]),
                                         cuts[i + 1] - cuts[i]};
    pktcpy_burst(copies, count);
    return dst;
}

/* The second copy reads what the first wrote. The last is empty, and points at a guard. */
static void *copy_in_order(void *dst, const void *src, size_t n)
{
    static uint8_t between[EVERY_SIZE_UP_TO];
    struct pktcpy_copy *const copies = list_end - 3;

    memset(between, 0xff, sizeof(between));
    copies[0] = (struct pktcpy_copy){between, src, n};
    copies[1] = (struct pktcpy_copy){dst, between, n};
    copies[2] = (struct pktcpy_copy){list_end, list_end, 0};
    pktcpy_burst(copies, 3);
    return dst;
}

static void *copy_alone(void *dst, const void *src, size_t n)
{
    list_end[-1] = (struct pktcpy_copy){dst, src, n};
    pktcpy_burst(list_end - 1, 1);
    return dst;
}

static void check_bursts(void)
{
    static const struct routine routines[] = {
        {"pktcpy_burst of one", copy_alone, false},
        {"pktcpy_burst in order", copy_in_order, false},
    };
    const volatile size_t none = 0;

    list_end = guarded_end();
    pktcpy_burst(NULL, none);
    pktcpy_burst(list_end, none);
    pktcpy_prefetch(list_end, EVERY_SIZE_UP_TO);
    check_routine(&(struct routine){"pktcpy_burst", copy_in_parts, false});
    for (size_t i = 0; i < COUNT(routines); i++)
        for (size_t n = 0; n <= EVERY_SIZE_UP_TO; n++)
            guarded_check_edges(&routines[i], n, n % ALIGNMENTS);
}

int main(void)
{
    static const struct routine routines[] = {
        {"pktcpy", copy_inline, false},
        {"pktcpy_dispatch", copy_dispatched, false},
        {"pktcpy_stream", pktcpy_stream, false},
        {"pktcpy_fill", fill_with_first_byte, true},
    };

    guarded_set_up();
    for (size_t i = 0; i < COUNT(routines); i++)
        check_routine(&routines[i]);
    check_constants();
    check_bounds();
    check_bursts();
    printf("all routines are right with %d-byte moves\n", PKTCPY_WIDTH);
    return 0;
}
