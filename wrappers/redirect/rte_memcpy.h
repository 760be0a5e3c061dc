/* SPDX-License-Identifier: BSD-3-Clause */
/* Found in place of DPDK's rte_memcpy.h. Includes the real one, whose other contents callers rely
 * on, and then points rte_memcpy and the rte_movN helpers at the chosen copy mode. */
#ifndef PKTPGO_REDIRECT_RTE_MEMCPY_H
#define PKTPGO_REDIRECT_RTE_MEMCPY_H
#pragma GCC system_header

#ifdef PKTPGO_RTE_MEMCPY_H
#include PKTPGO_RTE_MEMCPY_H
#else
#include_next <rte_memcpy.h>
#endif

#if defined PKTPGO_SITES_RECORD_H
#define PKTPGO_COPY pktpgo_sites_rte_memcpy
#elif defined PKTPGO_GUIDE_FORMAT_1
#include "pktpgo_guided.h"
#define PKTPGO_COPY pktpgo_guided
#elif defined PKTPGO_COPY_cc || defined PKTPGO_COPY_guided
#include <string.h>
#define PKTPGO_COPY memcpy
#elif defined PKTPGO_COPY_pktcpy
#include "../../src/copy/pktcpy.h"
#define PKTPGO_COPY pktcpy
#elif defined PKTPGO_COPY_dispatch
#include "../../src/copy/pktcpy.h"
#define PKTPGO_COPY pktcpy_dispatch
#endif

#ifdef PKTPGO_COPY
#undef rte_memcpy
#undef rte_mov16
#undef rte_mov32
#undef rte_mov48
#undef rte_mov64
#undef rte_mov128
#undef rte_mov256
/* Not function-like, so that a pointer to rte_memcpy is redirected too. */
#define rte_memcpy PKTPGO_COPY
#define rte_mov16(dst, src) PKTPGO_COPY(dst, src, 16)
#define rte_mov32(dst, src) PKTPGO_COPY(dst, src, 32)
#define rte_mov48(dst, src) PKTPGO_COPY(dst, src, 48)
#define rte_mov64(dst, src) PKTPGO_COPY(dst, src, 64)
#define rte_mov128(dst, src) PKTPGO_COPY(dst, src, 128)
#define rte_mov256(dst, src) PKTPGO_COPY(dst, src, 256)
#endif

#endif
