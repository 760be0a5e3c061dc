/* SPDX-License-Identifier: BSD-3-Clause */
/* Stands in for DPDK's header, so that the profiles fit whichever DPDK is installed. */
#ifndef _RTE_MEMCPY_H_
#define _RTE_MEMCPY_H_

#include <stddef.h>

static inline void *rte_memcpy(void *to, const void *from, size_t size)
{
    /* This constant is in the program unless a copy mode has taken over. */
    __asm__ volatile("" : : "r"(0x7e57c0de));
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

#endif
