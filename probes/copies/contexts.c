/* SPDX-License-Identifier: BSD-3-Clause */
#ifdef EXPECTED /* inlined early, each call has its own histogram in the first profile */
#define INLINE inline __attribute__((always_inline))
#else
#define INLINE
#endif
#define TWICE(statement) statement statement
#define PADDING TWICE(TWICE(TWICE(__asm__ volatile("" : : "r"(n));)))

/* The padding emits nothing. It delays the inlining until after the first instrumentation. */
static INLINE void put(char *to, const char *from, size_t n)
{
    memcpy(to, from, n);
    PADDING PADDING PADDING
}

/* Each call has one dominant size. Taken together, no size has more than a third. */
__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
    put(to, from, n);
    put(to + 128, from + 128, n / 2);
    put(to + 256, from + 256, n / 4);
}
