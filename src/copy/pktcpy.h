/* SPDX-License-Identifier: BSD-3-Clause */
/* Copy and fill for packet-sized buffers: one header, for GCC and Clang, from C89 and C++98 on.
 *   pktcpy(dst, src, n)            like memcpy, inline
 *   pktcpy_dispatch(dst, src, n)   like memcpy, through a pointer to the best code for this CPU
 *   pktcpy_stream(dst, src, n)     like memcpy, but leaves the destination out of the caches
 *   pktcpy_fill(dst, byte, n)      like memset
 *
 * For a caller that has tested the size itself:
 *   pktcpy_between(dst, src, n, low, high)   n lies within these constant bounds
 *   pktcpy_unrolled(dst, src, n)             n is constant; spends code to save a loop
 *
 * None of them needs any alignment, or touches a byte outside its buffers. Source and destination
 * must not overlap. */
#ifndef PKTCPY_H
#define PKTCPY_H

#include <stddef.h>

/* Bytes in the widest move: 16 (SSE2, NEON and all others), 32 (AVX) or 64 (AVX-512). VBMI2 marks
 * the CPUs that no longer slow their clock for 64-byte moves. */
#ifndef PKTCPY_WIDTH
#if defined(__AVX512VBMI2__)
#define PKTCPY_WIDTH 64
#elif defined(__AVX2__)
#define PKTCPY_WIDTH 32
#else
#define PKTCPY_WIDTH 16
#endif
#endif

/* Longer copies and fills go to libc, which knows the CPU better. The first is at least 1400. */
#ifndef PKTCPY_INLINE_MAX
#define PKTCPY_INLINE_MAX 2048
#endif
#ifndef PKTCPY_FILL_INLINE_MAX
#define PKTCPY_FILL_INLINE_MAX 8192
#endif

/* Without min_vector_width, Clang splits 64-byte moves when it tunes for most CPUs. */
#if defined(__clang__) && defined(__x86_64__)
#define PKTCPY_ALLOW_64_BYTES __attribute__((__min_vector_width__(512)))
#else
#define PKTCPY_ALLOW_64_BYTES
#endif

#define PKTCPY_FUNCTION static __inline__
#if PKTCPY_WIDTH == 64
#define PKTCPY_INLINE PKTCPY_FUNCTION __attribute__((__always_inline__)) PKTCPY_ALLOW_64_BYTES
#else
#define PKTCPY_INLINE PKTCPY_FUNCTION __attribute__((__always_inline__))
#endif

#ifdef __cplusplus
#define PKTCPY_CAST(type, value) static_cast<type>(value)
#define PKTCPY_ADDRESS(pointer) reinterpret_cast<size_t>(pointer)
#define PKTCPY_POINTER(address) reinterpret_cast<char *>(address)
#else
#define PKTCPY_CAST(type, value) ((type)(value))
#define PKTCPY_ADDRESS(pointer) ((size_t)(pointer))
#define PKTCPY_POINTER(address) ((char *)(address))
#endif

#define PKTCPY_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* For branches that go both ways on real traffic. The odds only decide the layout. */
#if defined(__clang__) ? __clang_major__ >= 11 : __GNUC__ >= 9
#define PKTCPY_ODDS(condition, odds) __builtin_expect_with_probability(!!(condition), 1, odds)
#else
#define PKTCPY_ODDS(condition, odds) (condition)
#endif

/* Makes the compiler forget where a value comes from, at no cost. It then neither computes the
 * addresses of all size classes ahead of the branch, nor turns a loop into a call of memcpy, nor
 * warns that a class which never runs would overflow a small buffer. */
#define PKTCPY_HIDE(value) __asm__ __volatile__("" : "+r"(value))

/* PKTCPY_PIN keeps GCC from shuffling stores, and Clang from sharing the classes' last store. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wunsafe-buffer-usage"
#define PKTCPY_PIN() __asm__ __volatile__("")
#define PKTCPY_IS_CONSTANT(n) __builtin_constant_p(n)
#else
#define PKTCPY_PIN() __asm__ __volatile__("" : : : "memory")
/* GCC miscompiles __builtin_constant_p(n) if it traces n to an address. These use up the ten steps
 * that it traces, so it reaches a parameter only if that is n itself. See docs/pktcpy.md. */
#if __SIZEOF_POINTER__ == 8 && __GNUC__ <= 16
#define PKTCPY_IS_CONSTANT(n)                                                                      \
    __builtin_constant_p(-(-(-(-(PKTCPY_CAST(int, n) | -0x40000000) ^ 1) ^ 1) ^ 1) ^ 1)
#else /* It cannot trace a sum of two unknowns at all. */
#define PKTCPY_IS_CONSTANT(n) __builtin_constant_p((n) + !__builtin_constant_p(n))
#endif
#endif

/* ---- Registers ----
 * Vector types stand in for intrinsics, which take long to include, and for a memcpy of 32 bytes,
 * which GCC splits in two. From here on, `size` and `width` are constant powers of two, and
 * `width` is 16, 32 or 64: normally PKTCPY_WIDTH. */

typedef unsigned char pktcpy_byte;
typedef pktcpy_byte pktcpy_v16 __attribute__((__vector_size__(16), __aligned__(1), __may_alias__));
typedef pktcpy_byte pktcpy_v32 __attribute__((__vector_size__(32), __aligned__(1), __may_alias__));
typedef pktcpy_byte pktcpy_v64 __attribute__((__vector_size__(64), __aligned__(1), __may_alias__));

/* One vector register. The compiler keeps only the member that is used. */
struct pktcpy_register {
    pktcpy_v64 v64;
    pktcpy_v32 v32;
    pktcpy_v16 v16;
};

/* One, two or four registers. */
struct pktcpy_group {
    struct pktcpy_register first, second, third, fourth;
};

PKTCPY_INLINE void *pktcpy_to(void *dst, size_t offset)
{
    return PKTCPY_CAST(char *, dst) + offset;
}

PKTCPY_INLINE const void *pktcpy_from(const void *src, size_t offset)
{
    return PKTCPY_CAST(const char *, src) + offset;
}

PKTCPY_INLINE void pktcpy_load(struct pktcpy_register *value, const void *src, size_t width)
{
    if (width == 64)
        value->v64 = *PKTCPY_CAST(const pktcpy_v64 *, src);
    else if (width == 32)
        value->v32 = *PKTCPY_CAST(const pktcpy_v32 *, src);
    else
        value->v16 = *PKTCPY_CAST(const pktcpy_v16 *, src);
}

PKTCPY_INLINE void pktcpy_store(void *dst, const struct pktcpy_register *value, size_t width)
{
    if (width == 64)
        *PKTCPY_CAST(pktcpy_v64 *, dst) = value->v64;
    else if (width == 32)
        *PKTCPY_CAST(pktcpy_v32 *, dst) = value->v32;
    else
        *PKTCPY_CAST(pktcpy_v16 *, dst) = value->v16;
#if !defined(__clang__)
    PKTCPY_PIN();
#endif
}

/* `size` is from 16 to 4 * `width`. */
PKTCPY_INLINE void pktcpy_load_group(struct pktcpy_group *group, const void *src, size_t size,
                                     size_t width)
{
    pktcpy_load(&group->first, src, size < width ? size : width);
    if (size > width)
        pktcpy_load(&group->second, pktcpy_from(src, width), width);
    if (size > 2 * width) {
        pktcpy_load(&group->third, pktcpy_from(src, 2 * width), width);
        pktcpy_load(&group->fourth, pktcpy_from(src, 3 * width), width);
    }
}

PKTCPY_INLINE void pktcpy_store_group(void *dst, const struct pktcpy_group *group, size_t size,
                                      size_t width)
{
    pktcpy_store(dst, &group->first, size < width ? size : width);
    if (size > width)
        pktcpy_store(pktcpy_to(dst, width), &group->second, width);
    if (size > 2 * width) {
        pktcpy_store(pktcpy_to(dst, 2 * width), &group->third, width);
        pktcpy_store(pktcpy_to(dst, 3 * width), &group->fourth, width);
    }
}

/* ---- Copy primitives ----
 * Each loads before it stores, so that no load waits behind a store that it seems to depend on,
 * and stores in rising order, which lets the CPU merge neighbours. */

/* Copies the `size` bytes at `offset`: from 1 to 4 * `width`. */
PKTCPY_INLINE void pktcpy_block(void *dst, const void *src, size_t offset, size_t size,
                                size_t width)
{
    struct pktcpy_group group;

    if (size < 16) {
        __builtin_memcpy(pktcpy_to(dst, offset), pktcpy_from(src, offset), size);
        return;
    }
    pktcpy_load_group(&group, pktcpy_from(src, offset), size, width);
    pktcpy_store_group(pktcpy_to(dst, offset), &group, size, width);
}

/* Copies from `size` to 2 * `size` bytes without a branch, as two blocks that may overlap. */
PKTCPY_INLINE void pktcpy_head_tail(void *dst, const void *src, size_t n, size_t size, size_t width)
{
    struct pktcpy_group head, tail;

    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(src);
    if (size < 16) {
        pktcpy_block(dst, src, 0, size, width);
        pktcpy_block(dst, src, n - size, size, width);
        return;
    }
    pktcpy_load_group(&head, src, size, width);
    pktcpy_load_group(&tail, pktcpy_from(src, n - size), size, width);
    pktcpy_store_group(dst, &head, size, width);
    pktcpy_store_group(pktcpy_to(dst, n - size), &tail, size, width);
    PKTCPY_PIN();
}

/* Copies more than 4 and up to 8 times `width` bytes without a branch. If the destination is
 * aligned, so is every store but the last, which pktcpy_head_tail cannot offer. */
PKTCPY_INLINE void pktcpy_eight_moves(void *dst, const void *src, size_t n, size_t width)
{
    struct pktcpy_group head, middle;
    struct pktcpy_register last, tail;
    const char *from;
    char *to;

    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(src);
    from = PKTCPY_CAST(const char *, src) + ((n - 1) & ~(width - 1));
    to = PKTCPY_CAST(char *, dst) + ((n - 1) & ~(width - 1));
    PKTCPY_HIDE(from);
    PKTCPY_HIDE(to);
    pktcpy_load_group(&head, src, 4 * width, width);
    pktcpy_load_group(&middle, from - 3 * width, 2 * width, width);
    pktcpy_load(&last, from - width, width);
    pktcpy_load(&tail, pktcpy_from(src, n - width), width);
    pktcpy_store_group(dst, &head, 4 * width, width);
    pktcpy_store_group(to - 3 * width, &middle, 2 * width, width);
    pktcpy_store(to - width, &last, width);
    PKTCPY_HIDE(n);
    pktcpy_store(pktcpy_to(dst, n - width), &tail, width);
    PKTCPY_PIN();
}

/* On Zen 4, a loop of 64-byte moves stores no more in a cycle, and wastes more at both ends. */
PKTCPY_INLINE size_t pktcpy_loop_width(size_t width)
{
    return width < 32 ? width : 32;
}

/* Copies more than 6 moves of the loop's width. Only the first and the last store can be unaligned,
 * and at most one is spent on bytes that another one covers. One pointer serves both buffers. */
PKTCPY_INLINE void pktcpy_loop(void *dst, const void *src, size_t n, size_t widest)
{
    const size_t width = pktcpy_loop_width(widest);
    struct pktcpy_register head, first, last, tail;
    ptrdiff_t to_source;
    char *to, *end;

    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(src);
    to = PKTCPY_POINTER((PKTCPY_ADDRESS(dst) | (width - 1)) + 1);
    end = PKTCPY_POINTER((PKTCPY_ADDRESS(dst) + n - 1) & ~(width - 1)) - 3 * width;
    to_source = PKTCPY_CAST(ptrdiff_t, PKTCPY_ADDRESS(src) - PKTCPY_ADDRESS(dst));
    PKTCPY_HIDE(to_source);
    PKTCPY_HIDE(end);
    pktcpy_load(&head, src, width);
    pktcpy_load(&first, to + to_source, width);
    pktcpy_load(&last, end + to_source + 2 * width, width);
    pktcpy_load(&tail, pktcpy_from(src, n - width), width);
    pktcpy_store(dst, &head, width);
    pktcpy_store(to, &first, width);
    to += width;
    do {
        PKTCPY_HIDE(to);
        pktcpy_block(to, to + to_source, 0, 4 * width, width);
        to += 4 * width;
    } while (to < end);
    if (to < end + 2 * width)
        pktcpy_block(to, to + to_source, 0, 2 * width, width);
    pktcpy_store(end + 2 * width, &last, width);
    pktcpy_store(pktcpy_to(dst, n - width), &tail, width);
    PKTCPY_PIN();
}

/* Copies fewer than 32 bytes. */
PKTCPY_INLINE void pktcpy_short(void *dst, const void *src, size_t n)
{
    if (n >= 16) {
        pktcpy_head_tail(dst, src, n, 16, 16);
    } else if (n >= 8) {
        pktcpy_head_tail(dst, src, n, 8, 16);
    } else if (n >= 4) {
        pktcpy_head_tail(dst, src, n, 4, 16);
    } else if (n > 0) {
        PKTCPY_HIDE(dst);
        PKTCPY_HIDE(src);
        pktcpy_block(dst, src, 0, 1, 16);
        pktcpy_block(dst, src, n / 2, 1, 16);
        pktcpy_block(dst, src, n - 1, 1, 16);
    }
}

/* Copies a constant n of at most 8 * `width` bytes in the fewest moves. Every test folds away. */
PKTCPY_INLINE void pktcpy_constant(void *dst, const void *src, size_t n, size_t width)
{
    const size_t step = n < width ? 32 : width;
    const size_t whole = (n - 1) & ~(step - 1);
    const size_t last = n - whole <= 32 ? pktcpy_loop_width(step) : step;

    if (n < 32) {
        __builtin_memcpy(dst, src, n);
        return;
    }
    if (whole & 4 * step)
        pktcpy_block(dst, src, 0, 4 * step, step);
    if (whole & 2 * step)
        pktcpy_block(dst, src, whole & 4 * step, 2 * step, step);
    if (whole & step)
        pktcpy_block(dst, src, whole - step, step, step);
    pktcpy_block(dst, src, n - last, last, last);
}

/* ---- Copy ---- */

/* Where libc takes over. On x86-64 it has wider moves than a build for SSE2 has. */
PKTCPY_INLINE size_t pktcpy_limit(size_t limit, size_t width)
{
#if defined(__x86_64__)
    return width == 16 && limit > 256 ? 256 : limit;
#else
    (void)width;
    return limit;
#endif
}

/* A call of libc's memcpy that stays one. Where a profile says that it never ran, or that its size
 * hardly varies, GCC would put a string instruction in its place. */
PKTCPY_INLINE void *pktcpy_libc(void *dst, const void *src, size_t n)
{
#if defined(__clang__)
    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(src);
    PKTCPY_HIDE(n);
    return __builtin_memcpy(dst, src, n);
#else
    void *(*routine)(void *, const void *, size_t) = __builtin_memcpy;

    PKTCPY_HIDE(routine);
    return routine(dst, src, n);
#endif
}

/* Copies fewer than 32 bytes, or more than 8 * `width`. */
PKTCPY_INLINE void pktcpy_extreme(void *dst, const void *src, size_t n, size_t width)
{
    if (PKTCPY_UNLIKELY(n < 32))
        pktcpy_short(dst, src, n);
    else if (PKTCPY_UNLIKELY(n > pktcpy_limit(PKTCPY_INLINE_MAX, width)))
        pktcpy_libc(dst, src, n);
    else
        pktcpy_loop(dst, src, n, width);
}

/* The size policy. Classes are few and wide, because on mixed traffic a mispredicted branch costs
 * as much as twenty stores. Full-size frames leave at the first test, for a loop of their own:
 * they then cost one misprediction, and not a second one where the loop ends. */
PKTCPY_INLINE void pktcpy_any(void *dst, const void *src, size_t n, size_t width)
{
    if (PKTCPY_ODDS(n - 32 > pktcpy_limit(1400, width) - 32, 0.05))
        pktcpy_extreme(dst, src, n, width);
    else if (PKTCPY_ODDS(n <= 64, 0.55))
        pktcpy_head_tail(dst, src, n, 32, width);
    else if (PKTCPY_ODDS(n > 8 * pktcpy_loop_width(width), 0.3))
        pktcpy_loop(dst, src, n, width);
    else if (width > 16 && PKTCPY_ODDS(n <= 128, 0.4))
        pktcpy_head_tail(dst, src, n, 64, width);
    else if (width == 64)
        pktcpy_head_tail(dst, src, n, 128, width);
    else
        pktcpy_eight_moves(dst, src, n, width);
}

#ifdef __OPTIMIZE__
PKTCPY_INLINE void *pktcpy(void *dst, const void *src, size_t n)
{
    if (PKTCPY_IS_CONSTANT(n) && n <= 8 * PKTCPY_WIDTH)
        pktcpy_constant(dst, src, n, PKTCPY_WIDTH);
    else
        pktcpy_any(dst, src, n, PKTCPY_WIDTH);
    return dst;
}
#else
/* Without optimisation nothing folds, and each call would grow to many kilobytes. */
PKTCPY_FUNCTION void *pktcpy(void *dst, const void *src, size_t n)
{
    return n > 0 ? __builtin_memcpy(dst, src, n) : dst;
}
#endif

/* ---- Copy of a size within known bounds ---- */

/* Where move `index` of `count` starts. Those that fit into `low` bytes keep their distance from
 * the start or from the end. Any between them stop at the end, and so may repeat the last. */
PKTCPY_INLINE size_t pktcpy_offset(size_t n, size_t low, size_t index, size_t count, size_t size)
{
    if ((index + 1) * size <= low)
        return index * size;
    if ((count - index) * size <= low)
        return n - (count - index) * size;
    return index * size < n - size ? index * size : n - size;
}

/* Makes the moves `index` and `index` + 1, as far as they are among `count`. */
PKTCPY_INLINE void pktcpy_two_moves(void *dst, const void *src, size_t n, size_t low, size_t index,
                                    size_t count, size_t size)
{
    const size_t first = pktcpy_offset(n, low, index, count, size);
    const size_t second = pktcpy_offset(n, low, index + 1, count, size);
    struct pktcpy_register one, other;

    if (index + 1 < count && size >= 16) {
        pktcpy_load(&one, pktcpy_from(src, first), size);
        pktcpy_load(&other, pktcpy_from(src, second), size);
        pktcpy_store(pktcpy_to(dst, first), &one, size);
        pktcpy_store(pktcpy_to(dst, second), &other, size);
        return;
    }
    if (index < count)
        pktcpy_block(dst, src, first, size, size);
    if (index + 1 < count)
        pktcpy_block(dst, src, second, size, size);
}

/* Makes up to eight moves of `size` bytes, from move `index` on. */
PKTCPY_INLINE void pktcpy_moves(void *dst, const void *src, size_t n, size_t low, size_t index,
                                size_t count, size_t size)
{
    pktcpy_two_moves(dst, src, n, low, index, count, size);
    pktcpy_two_moves(dst, src, n, low, index + 2, count, size);
    pktcpy_two_moves(dst, src, n, low, index + 4, count, size);
    pktcpy_two_moves(dst, src, n, low, index + 6, count, size);
}

/* The widest move that fits into `low` bytes. Moves of 64 bytes pay only if none overlaps another:
 * that one would cross a cache line. */
PKTCPY_INLINE size_t pktcpy_widest(size_t low, size_t high)
{
    if (low == high && low >= PKTCPY_WIDTH && low % PKTCPY_WIDTH == 0)
        return PKTCPY_WIDTH;
    if (low >= 16)
        return low >= 32 ? pktcpy_loop_width(PKTCPY_WIDTH) : 16;
    return low >= 8 ? 8 : low >= 4 ? 4 : low >= 2 ? 2 : 1;
}

/* Copies the blocks of 4 * PKTCPY_WIDTH bytes from `first` to `first` + 3 that come before `end`.
 */
PKTCPY_INLINE void pktcpy_four_blocks(void *dst, const void *src, size_t first, size_t end)
{
    const size_t size = 4 * PKTCPY_WIDTH;

    if (first < end)
        pktcpy_block(dst, src, first * size, size, PKTCPY_WIDTH);
    if (first + 1 < end)
        pktcpy_block(dst, src, (first + 1) * size, size, PKTCPY_WIDTH);
    if (first + 2 < end)
        pktcpy_block(dst, src, (first + 2) * size, size, PKTCPY_WIDTH);
    if (first + 3 < end)
        pktcpy_block(dst, src, (first + 3) * size, size, PKTCPY_WIDTH);
}

/* Copies a constant n of 1 to 64 times PKTCPY_WIDTH bytes without a loop. */
PKTCPY_INLINE void pktcpy_straight(void *dst, const void *src, size_t n)
{
    const size_t blocks = (n - PKTCPY_WIDTH) / (4 * PKTCPY_WIDTH);
    const size_t done = blocks * 4 * PKTCPY_WIDTH;

    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(src);
    pktcpy_four_blocks(dst, src, 0, blocks);
    pktcpy_four_blocks(dst, src, 4, blocks);
    pktcpy_four_blocks(dst, src, 8, blocks);
    pktcpy_four_blocks(dst, src, 12, blocks);
    pktcpy_constant(pktcpy_to(dst, done), pktcpy_from(src, done), n - done, PKTCPY_WIDTH);
    PKTCPY_PIN();
}

#ifdef __OPTIMIZE__
/* `low` <= n <= `high`, and both bounds are constants. It has no branch if a few moves are enough.
 * The compiler cannot tell that it copies, so cannot merge it with a memcpy in another branch. */
PKTCPY_INLINE void *pktcpy_between(void *dst, const void *src, size_t n, size_t low, size_t high)
{
    const size_t size = pktcpy_widest(low, high);
    const size_t count = (high + size - 1) / size;
    void *to = dst;

    if (low == high)
        n = low;
    if (low > 0 && count <= (size == 16 ? 16 : 8)) {
        PKTCPY_HIDE(to);
        PKTCPY_HIDE(src);
        pktcpy_moves(to, src, n, low, 0, count, size);
        pktcpy_moves(to, src, n, low, 8, count, size);
    } else if (low > pktcpy_limit(PKTCPY_INLINE_MAX, PKTCPY_WIDTH)) {
        pktcpy_libc(dst, src, n);
    } else if (low > 6 * pktcpy_loop_width(PKTCPY_WIDTH)) {
        pktcpy_loop(dst, src, n, PKTCPY_WIDTH);
    } else {
        pktcpy_any(dst, src, n, PKTCPY_WIDTH);
    }
    /* No two ranges end alike, so none is made to jump into another's code. */
    __asm__ __volatile__("" : : "X"(low), "X"(high));
    return dst;
}

/* For a long constant n and a destination that is mostly aligned. It takes any other too. */
PKTCPY_INLINE void *pktcpy_unrolled(void *dst, const void *src, size_t n)
{
    if (n < PKTCPY_WIDTH || n > pktcpy_limit(2048, PKTCPY_WIDTH) || n > 64 * PKTCPY_WIDTH ||
        PKTCPY_UNLIKELY(PKTCPY_ADDRESS(dst) % PKTCPY_WIDTH))
        return pktcpy_between(dst, src, n, n, n);
    pktcpy_straight(dst, src, n);
    return dst;
}
#else
PKTCPY_FUNCTION void *pktcpy_unrolled(void *dst, const void *src, size_t n)
{
    return pktcpy(dst, src, n);
}

PKTCPY_FUNCTION void *pktcpy_between(void *dst, const void *src, size_t n, size_t low, size_t high)
{
    (void)low;
    (void)high;
    return pktcpy(dst, src, n);
}
#endif

/* ---- Dispatch ---- */

typedef void *(*pktcpy_routine)(void *dst, const void *src, size_t n);

PKTCPY_FUNCTION void *pktcpy_16(void *dst, const void *src, size_t n)
{
    pktcpy_any(dst, src, n, 16);
    return dst;
}

#if defined(__x86_64__)
PKTCPY_FUNCTION __attribute__((__target__("avx2"))) void *pktcpy_32(void *dst, const void *src,
                                                                    size_t n)
{
    pktcpy_any(dst, src, n, 32);
    return dst;
}

PKTCPY_FUNCTION __attribute__((__target__("avx512f,avx512bw"))) PKTCPY_ALLOW_64_BYTES void *
pktcpy_64(void *dst, const void *src, size_t n)
{
    pktcpy_any(dst, src, n, 64);
    return dst;
}
#endif

/* The best routine for the CPU that the program runs on, whatever it was compiled for. */
PKTCPY_FUNCTION pktcpy_routine pktcpy_select(void)
{
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vbmi2"))
        return pktcpy_64;
    if (__builtin_cpu_supports("avx2"))
        return pktcpy_32;
#endif
    return pktcpy_16;
}

/* Each source file has a pointer of its own, so there is no symbol to link or to clash. The first
 * call sets it: that works in constructors too, and costs nothing in files that make no call. */
PKTCPY_FUNCTION void *pktcpy_first_call(void *dst, const void *src, size_t n);

PKTCPY_INLINE pktcpy_routine *pktcpy_selected(void)
{
    static pktcpy_routine routine = pktcpy_first_call;

    return &routine;
}

PKTCPY_FUNCTION void *pktcpy_first_call(void *dst, const void *src, size_t n)
{
    const pktcpy_routine routine = pktcpy_select();

    /* Relaxed is enough: threads that race here store the same value, and it points to code. */
    __atomic_store_n(pktcpy_selected(), routine, __ATOMIC_RELAXED);
    return routine(dst, src, n);
}

PKTCPY_INLINE void *pktcpy_dispatch(void *dst, const void *src, size_t n)
{
    return __atomic_load_n(pktcpy_selected(), __ATOMIC_RELAXED)(dst, src, n);
}

/* ---- Non-temporal copy ---- */

/* Copies 16 bytes to an aligned destination, past the caches where the CPU can. */
PKTCPY_INLINE void pktcpy_stream_block(void *dst, const void *src, size_t offset)
{
    const pktcpy_v16 value = *PKTCPY_CAST(const pktcpy_v16 *, pktcpy_from(src, offset));
    pktcpy_v16 *to = PKTCPY_CAST(pktcpy_v16 *, pktcpy_to(dst, offset));

#if defined(__AVX__)
    __asm__("vmovntdq {%1, %0|%0, %1}" : "=m"(*to) : "x"(value));
#elif defined(__SSE2__)
    __asm__("movntdq {%1, %0|%0, %1}" : "=m"(*to) : "x"(value));
#elif defined(__aarch64__) && defined(__ARM_NEON) && defined(__AARCH64EL__)
    pktcpy_v16 upper;

    __asm__("dup %d1, %2.d[1]\n\tstnp %d2, %d1, %0" : "=Q"(*to), "=&w"(upper) : "w"(value));
#else
    *to = value;
#endif
}

/* Only whole cache lines bypass the caches. When it returns, the copy is ordered like any other:
 * a store with release semantics publishes it. */
PKTCPY_FUNCTION void *pktcpy_stream(void *dst, const void *src, size_t n)
{
    size_t done = (64 - PKTCPY_ADDRESS(dst) % 64) % 64;

    if (n < done + 64)
        return pktcpy(dst, src, n);
    pktcpy(dst, src, done);
    for (; n - done >= 64; done += 64) {
        pktcpy_stream_block(dst, src, done);
        pktcpy_stream_block(dst, src, done + 16);
        pktcpy_stream_block(dst, src, done + 32);
        pktcpy_stream_block(dst, src, done + 48);
    }
    pktcpy(pktcpy_to(dst, done), pktcpy_from(src, done), (n - done) % 64);
#if defined(__SSE2__)
    __asm__ __volatile__("sfence" : : : "memory");
#endif
    return dst;
}

/* ---- Fill ---- */

/* Fills the `size` bytes at `offset`: from 1 to 4 * `width`. */
PKTCPY_INLINE void pktcpy_fill_block(void *dst, pktcpy_byte byte, size_t offset, size_t size,
                                     size_t width)
{
    struct pktcpy_register value = {{0}, {0}, {0}};
    struct pktcpy_group group;

    if (size < 16) {
        __builtin_memset(pktcpy_to(dst, offset), byte, size);
        return;
    }
    value.v64 += byte;
    value.v32 += byte;
    value.v16 += byte;
    group.first = group.second = group.third = group.fourth = value;
    pktcpy_store_group(pktcpy_to(dst, offset), &group, size, width);
}

/* Fills from `size` to 2 * `size` bytes without a branch. */
PKTCPY_INLINE void pktcpy_fill_head_tail(void *dst, pktcpy_byte byte, size_t n, size_t size,
                                         size_t width)
{
    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(n);
    pktcpy_fill_block(dst, byte, 0, size, width);
    pktcpy_fill_block(dst, byte, n - size, size, width);
    PKTCPY_PIN();
}

/* Fills more than 5 * `width` bytes. Only the first and the last store can be unaligned. */
PKTCPY_INLINE void pktcpy_fill_loop(void *dst, pktcpy_byte byte, size_t n, size_t width)
{
    char *to, *end;

    PKTCPY_HIDE(dst);
    PKTCPY_HIDE(n);
    to = PKTCPY_CAST(char *, dst) + (width - PKTCPY_ADDRESS(dst) % width);
    end = PKTCPY_CAST(char *, dst) + (n - 1);
    end -= PKTCPY_ADDRESS(end) % width + 3 * width;
    pktcpy_fill_block(dst, byte, 0, width, width);
    do {
        pktcpy_fill_block(to, byte, 0, 4 * width, width);
        to += 4 * width;
        PKTCPY_HIDE(to);
    } while (to < end);
    pktcpy_fill_block(end, byte, 0, 2 * width, width);
    pktcpy_fill_block(end, byte, 2 * width, width, width);
    pktcpy_fill_block(dst, byte, n - width, width, width);
}

/* Fills inline up to `limit` bytes, which is at least 8 * PKTCPY_WIDTH, and calls libc above. */
PKTCPY_INLINE void pktcpy_fill_any(void *dst, pktcpy_byte byte, size_t n, size_t limit)
{
    const size_t width = PKTCPY_WIDTH;

    if (n <= 64) {
        if (n >= 32)
            pktcpy_fill_head_tail(dst, byte, n, 32, width);
        else if (n >= 16)
            pktcpy_fill_head_tail(dst, byte, n, 16, width);
        else if (n >= 8)
            pktcpy_fill_head_tail(dst, byte, n, 8, width);
        else if (n >= 4)
            pktcpy_fill_head_tail(dst, byte, n, 4, width);
        else if (n >= 2)
            pktcpy_fill_head_tail(dst, byte, n, 2, width);
        else if (n == 1)
            pktcpy_fill_head_tail(dst, byte, n, 1, width);
    } else if (n <= 128) {
        pktcpy_fill_head_tail(dst, byte, n, 64, width);
    } else if (width > 16 && n <= 256) {
        pktcpy_fill_head_tail(dst, byte, n, 128, width);
    } else if (n <= 8 * width) {
        pktcpy_fill_head_tail(dst, byte, n, 4 * width, width);
    } else if (n <= limit) {
        pktcpy_fill_loop(dst, byte, n, width);
    } else {
        PKTCPY_HIDE(dst);
        PKTCPY_HIDE(n);
        __builtin_memset(dst, byte, n);
    }
}

#ifdef __OPTIMIZE__
PKTCPY_INLINE void *pktcpy_fill(void *dst, int byte, size_t n)
{
    if (PKTCPY_IS_CONSTANT(n) && n <= 32)
        return __builtin_memset(dst, byte, n);
    pktcpy_fill_any(dst, PKTCPY_CAST(pktcpy_byte, byte), n,
                    pktcpy_limit(PKTCPY_FILL_INLINE_MAX, PKTCPY_WIDTH));
    return dst;
}
#else
PKTCPY_FUNCTION void *pktcpy_fill(void *dst, int byte, size_t n)
{
    return n > 0 ? __builtin_memset(dst, byte, n) : dst;
}
#endif

/* ---- Burst ----
 *   pktcpy_burst(copies, count)    makes several copies, and fetches ahead for each next one
 *   pktcpy_prefetch(buffer, n)     that fetch alone, for a loop with a copy of its own
 * They are for buffers that come from main memory. In a cache, the fetch is only extra work. */

#define PKTCPY_CACHE_LINE 64

/* How many bytes of a buffer are fetched ahead. The CPU's own prefetcher keeps up with the rest. */
#ifndef PKTCPY_PREFETCH_MAX
#define PKTCPY_PREFETCH_MAX 2048
#endif

struct pktcpy_copy {
    void *dst;
    const void *src;
    size_t n;
};

/* Whether a copy of n bytes lasts long enough to hide a fetch. Past a shorter one, the CPU runs
 * ahead to the next copy by itself, and the hints would be a large part of the work. */
PKTCPY_INLINE int pktcpy_hides_prefetch(size_t n)
{
    return n > 16 * PKTCPY_CACHE_LINE;
}

/* Starts to fetch a buffer that is to be read or written. It is a hint, and never faults. It aims
 * at the second-level cache, which can wait for many more lines at a time than the first. */
PKTCPY_INLINE void pktcpy_prefetch(const void *buffer, size_t n)
{
    size_t offset;

    for (offset = 0; offset < PKTCPY_PREFETCH_MAX && offset < n; offset += PKTCPY_CACHE_LINE)
        __builtin_prefetch(pktcpy_from(buffer, offset), 0, 2);
}

/* Copies in order, so one copy may read what an earlier one wrote. */
PKTCPY_INLINE void pktcpy_burst(const struct pktcpy_copy *copies, size_t count)
{
    size_t i;

    for (i = 0; i < count; i++) {
        if (pktcpy_hides_prefetch(copies[i].n) && i + 1 < count) {
            pktcpy_prefetch(copies[i + 1].src, copies[i + 1].n);
            pktcpy_prefetch(copies[i + 1].dst, copies[i + 1].n);
        }
        pktcpy(copies[i].dst, copies[i].src, copies[i].n);
    }
}

#if defined(__clang__)
#pragma clang diagnostic pop
#endif

#endif
