/* SPDX-License-Identifier: BSD-3-Clause */
/* packet_copy(dst, src, n): the routine with which the subject copies packets.
 * It is a macro, so that each use is a call site of its own in a profile. */
#ifndef PACKET_COPY_H
#define PACKET_COPY_H

#ifdef PACKET_COPY_RTE
/* DPDK's headers expect their configuration to be there already. */
#include <rte_config.h>

#include <rte_memcpy.h>
#define packet_copy rte_memcpy
#else
#include "pktcpy.h"
#define packet_copy pktcpy
#endif

#endif
