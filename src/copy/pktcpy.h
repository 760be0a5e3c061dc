/* SPDX-License-Identifier: BSD-3-Clause */
/* Inline copy for packet-sized buffers. */
#ifndef PKTCPY_H
#define PKTCPY_H

#include <stddef.h>

#define PKTCPY_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* Copies n bytes as two blocks of a constant size, which may overlap: size <= n <= 2 * size. */
PKTCPY_INLINE void pktcpy_head_tail(void *dst, const void *src, size_t n, size_t size)
{
    __builtin_memcpy(dst, src, size);
    __builtin_memcpy((char *)dst + n - size, (const char *)src + n - size, size);
}

PKTCPY_INLINE void *pktcpy(void *dst, const void *src, size_t n)
{
    if (__builtin_constant_p(n))
        return __builtin_memcpy(dst, src, n);
    __asm__("" : "+r"(dst), "+r"(src));
    if (n >= 32 && n <= 64)
        pktcpy_head_tail(dst, src, n, 32);
    else if (n > 64 && n <= 128)
        pktcpy_head_tail(dst, src, n, 64);
    else
        __builtin_memcpy(dst, src, n);
    return dst;
}

#define pktcpy_dispatch pktcpy

#endif
