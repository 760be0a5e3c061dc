/* SPDX-License-Identifier: BSD-3-Clause */
/* Included ahead of every source of the build that records copy sites, and of no other build.
 *
 * Each copy becomes a call of the recorder, which knows the site by its return address. memcpy is
 * replaced by an inline definition, as _FORTIFY_SOURCE does it, and not by a macro: std::memcpy and
 * members of that name stay as they are. No header of libc is read, since the source has yet to
 * choose its feature macros. */
#if !defined PKTPGO_SITES_RECORD_H && !defined __ASSEMBLER__
#define PKTPGO_SITES_RECORD_H
#pragma GCC system_header

#include "protocol.h"

/* Keeps glibc from defining its own inline memcpy. */
#define _BITS_STRING_FORTIFIED_H 1

#if defined __cplusplus && __cplusplus >= 201103L
#define PKTPGO_SITES_NO_THROW noexcept(true)
#elif defined __cplusplus
#define PKTPGO_SITES_NO_THROW throw()
#else
#define PKTPGO_SITES_NO_THROW
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Two sites must not share one call. GCC is told so by flags. */
#if __has_attribute(__nomerge__)
__attribute__((__nomerge__))
#endif
void *
pktpgo_sites_copy(void *, const void *, __SIZE_TYPE__, unsigned) PKTPGO_SITES_NO_THROW;

/* A product, since GCC can miscompile a branch on __builtin_constant_p: see pktcpy.h. */
#define PKTPGO_SITES_ROUTINE(name, routine)                                                        \
    extern __inline__ __attribute__((__always_inline__, __gnu_inline__)) void *name(               \
        void *__restrict dst, const void *__restrict src, __SIZE_TYPE__ n) PKTPGO_SITES_NO_THROW   \
    {                                                                                              \
        return pktpgo_sites_copy(dst, src, n,                                                      \
                                 (routine) | __builtin_constant_p(n) * PKTPGO_SITES_CONSTANT);     \
    }

PKTPGO_SITES_ROUTINE(memcpy, PKTPGO_SITES_MEMCPY)
PKTPGO_SITES_ROUTINE(pktpgo_sites_builtin, PKTPGO_SITES_MEMCPY)
PKTPGO_SITES_ROUTINE(pktpgo_sites_rte_memcpy, PKTPGO_SITES_RTE_MEMCPY)
PKTPGO_SITES_ROUTINE(pktpgo_sites_pktcpy, PKTPGO_SITES_PKTCPY)

#ifdef __cplusplus
}
#endif

/* pktcpy.h is read now, so that its routines can be renamed after their definitions. */
#ifdef PKTPGO_SITES_HAS_PKTCPY
#include "../../src/copy/pktcpy.h"
#elif __has_include(<pktcpy.h>)
#include <pktcpy.h>
#endif
#ifdef PKTCPY_WIDTH
#define pktcpy pktpgo_sites_pktcpy
#define pktcpy_dispatch pktpgo_sites_pktcpy
#endif
#define __builtin_memcpy(...) pktpgo_sites_builtin(__VA_ARGS__)

#endif
