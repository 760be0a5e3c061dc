/* SPDX-License-Identifier: BSD-3-Clause */
/* Other ways to copy any size, made from the parts of pktcpy.h. None is best on every CPU, so
 * pktpgo measures them for each call site. Each is like memcpy, and right for any -march.
 * `width` is the bytes in a move: the constant 16, 32 or 64. */
#ifndef PKTCPY_EXPANSIONS_H
#define PKTCPY_EXPANSIONS_H

#include "pktcpy.h"

#ifdef __AVX512F__
#define PKTCPY_EXPANSION PKTCPY_INLINE PKTCPY_ALLOW_64_BYTES
#else
#define PKTCPY_EXPANSION PKTCPY_INLINE
#endif

/* pktcpy's size classes. */
PKTCPY_EXPANSION void *pktcpy_classes(void *dst, const void *src, size_t n, size_t width)
{
    pktcpy_any(dst, src, n, width);
    return dst;
}

/* One load and its store, which the compiler may not group with their neighbours. */
PKTCPY_INLINE void pktcpy_lone_move(char *to, ptrdiff_t to_source, size_t offset, size_t width)
{
    pktcpy_block(to, to + to_source, offset, width, width);
    __asm__ __volatile__("" : : : "memory");
}

/* Like pktcpy_loop, but loads and stores take turns. That needs few registers, and suits some CPUs
 * better once the buffers have left the first-level cache. It copies more than 6 moves. */
PKTCPY_INLINE void pktcpy_loop_in_turns(void *dst, const void *src, size_t n, size_t widest)
{
    const size_t width = pktcpy_loop_width(widest);
    ptrdiff_t to_source = PKTCPY_CAST(ptrdiff_t, PKTCPY_ADDRESS(src) - PKTCPY_ADDRESS(dst));
    char *to = PKTCPY_CAST(char *, dst), *end;

    PKTCPY_HIDE(to);
    PKTCPY_HIDE(to_source);
    end = to + n - 4 * width;
    pktcpy_lone_move(to, to_source, 0, width);
    to = PKTCPY_POINTER((PKTCPY_ADDRESS(to) | (width - 1)) + 1);
    do {
        PKTCPY_HIDE(to);
        pktcpy_lone_move(to, to_source, 0, width);
        pktcpy_lone_move(to, to_source, width, width);
        pktcpy_lone_move(to, to_source, 2 * width, width);
        pktcpy_lone_move(to, to_source, 3 * width, width);
        to += 4 * width;
    } while (to < end);
    if (to < end + 2 * width) {
        pktcpy_lone_move(to, to_source, 0, width);
        pktcpy_lone_move(to, to_source, width, width);
    }
    to = PKTCPY_POINTER((PKTCPY_ADDRESS(end) + 3 * width - 1) & ~(width - 1));
    pktcpy_lone_move(to, to_source, 0, width);
    pktcpy_lone_move(end, to_source, 3 * width, width);
}

/* Nearly the same classes, but a minimal frame needs one test, and all longer ones share a loop. */
PKTCPY_EXPANSION void *pktcpy_short_first(void *dst, const void *src, size_t n, size_t width)
{
    const size_t longest_without_loop = 8 * pktcpy_loop_width(width);

    if (PKTCPY_ODDS(n - 32 <= 32, 0.6))
        pktcpy_between(dst, src, n, 32, 64);
    else if (PKTCPY_ODDS(n > longest_without_loop && n <= pktcpy_limit(PKTCPY_INLINE_MAX, width),
                         0.7))
        pktcpy_loop_in_turns(dst, src, n, width);
    else if (PKTCPY_UNLIKELY(n < 32))
        pktcpy_short(dst, src, n);
    else if (PKTCPY_UNLIKELY(n > longest_without_loop))
        pktcpy_libc(dst, src, n);
    else if (width == 16 || PKTCPY_ODDS(n <= 128, 0.5))
        pktcpy_head_tail(dst, src, n, 64, width);
    else if (width == 64)
        pktcpy_head_tail(dst, src, n, 128, width);
    else
        pktcpy_eight_moves(dst, src, n, width);
    return dst;
}

/* Takes the sizes that are too short or too long for a loop, and says whether it did. */
PKTCPY_INLINE int pktcpy_unless_looped(void *dst, const void *src, size_t n, size_t width)
{
    if (PKTCPY_UNLIKELY(n < 32))
        pktcpy_short(dst, src, n);
    else if (n <= 64)
        pktcpy_head_tail(dst, src, n, 32, width);
    else if (PKTCPY_UNLIKELY(n > PKTCPY_INLINE_MAX))
        pktcpy_libc(dst, src, n);
    else
        return 0;
    return 1;
}

/* A loop that fills one cache line of the destination in each turn. */
PKTCPY_EXPANSION void *pktcpy_lines(void *dst, const void *src, size_t n, size_t width)
{
    size_t at = PKTCPY_CACHE_LINE - PKTCPY_ADDRESS(dst) % PKTCPY_CACHE_LINE;
    void *to = dst;

    if (pktcpy_unless_looped(dst, src, n, width))
        return dst;
    PKTCPY_HIDE(to);
    PKTCPY_HIDE(src);
    pktcpy_block(to, src, 0, PKTCPY_CACHE_LINE, width);
    for (; at < n - PKTCPY_CACHE_LINE; at += PKTCPY_CACHE_LINE) {
        PKTCPY_HIDE(at);
        pktcpy_block(to, src, at, PKTCPY_CACHE_LINE, width);
    }
    pktcpy_block(to, src, n - PKTCPY_CACHE_LINE, PKTCPY_CACHE_LINE, width);
    return dst;
}

/* The same from the end. If the destination lies a little above the source within their pages, a
 * forward loop's loads seem to depend on its stores, and wait for them. */
PKTCPY_EXPANSION void *pktcpy_lines_back(void *dst, const void *src, size_t n, size_t width)
{
    size_t end = n - 1 - (PKTCPY_ADDRESS(dst) + n - 1) % PKTCPY_CACHE_LINE;
    void *to = dst;

    if (pktcpy_unless_looped(dst, src, n, width))
        return dst;
    PKTCPY_HIDE(to);
    PKTCPY_HIDE(src);
    pktcpy_block(to, src, n - PKTCPY_CACHE_LINE, PKTCPY_CACHE_LINE, width);
    for (; end > PKTCPY_CACHE_LINE; end -= PKTCPY_CACHE_LINE) {
        PKTCPY_HIDE(end);
        pktcpy_block(to, src, end - PKTCPY_CACHE_LINE, PKTCPY_CACHE_LINE, width);
    }
    pktcpy_block(to, src, 0, PKTCPY_CACHE_LINE, width);
    return dst;
}

/* The CPU's string instruction. */
PKTCPY_INLINE void *pktcpy_string(void *dst, const void *src, size_t n)
{
#if defined(__x86_64__) && !defined(__ILP32__)
    void *to = dst;

    __asm__ __volatile__("rep movsb" : "+D"(to), "+S"(src), "+c"(n) : : "memory");
    return dst;
#else
    return pktcpy_libc(dst, src, n);
#endif
}

#if defined(__AVX512BW__) && defined(__LP64__)
typedef char pktcpy_chars __attribute__((__vector_size__(64)));
#ifdef __clang__
typedef pktcpy_chars pktcpy_masked_unit;
#else
typedef char pktcpy_masked_unit;
#endif

/* Copies from 1 to 64 bytes in one move. The bytes that its mask leaves out never fault. */
PKTCPY_EXPANSION void pktcpy_masked_move(void *dst, const void *src, size_t n)
{
    const size_t mask = ~PKTCPY_CAST(size_t, 0) >> (-n & 63);
    const pktcpy_chars zero = {0};

    __builtin_ia32_storedquqi512_mask(
        PKTCPY_CAST(pktcpy_masked_unit *, dst),
        __builtin_ia32_loaddquqi512_mask(PKTCPY_CAST(const pktcpy_masked_unit *, src), zero, mask),
        mask);
}

/* Whole 64-byte moves and a masked one, so that no store overlaps another. */
PKTCPY_EXPANSION void *pktcpy_masked(void *dst, const void *src, size_t n)
{
    size_t at = 0;
    void *to = dst;

    if (PKTCPY_UNLIKELY(n - 1 >= PKTCPY_INLINE_MAX))
        return pktcpy_libc(dst, src, n);
    PKTCPY_HIDE(to);
    PKTCPY_HIDE(src);
    for (; n - at > 64; at += 64) {
        PKTCPY_HIDE(at);
        pktcpy_block(to, src, at, 64, 64);
    }
    pktcpy_masked_move(pktcpy_to(to, at), pktcpy_from(src, at), n - at);
    return dst;
}
#else
PKTCPY_INLINE void *pktcpy_masked(void *dst, const void *src, size_t n)
{
    return pktcpy_lines(dst, src, n, PKTCPY_WIDTH);
}
#endif

#endif
