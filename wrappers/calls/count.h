/* SPDX-License-Identifier: BSD-3-Clause */
/* Counts calls for 'pktpgo migrate', in a file that all processes share and that outlives any end.
 * It comes first in the user's sources, so it may include nothing. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

int pktpgo_open(const char *path, int flags, ...) __asm__("open");
int pktpgo_close(int file) __asm__("close");
void *pktpgo_mmap(void *at, __SIZE_TYPE__ size, int access, int flags, int file,
                  long offset) __asm__("mmap");

/* Weak, so that the compiler keeps the mark for it. */
__attribute__((weak, visibility("hidden"))) void pktpgo_count(unsigned call, const char *mark);

void pktpgo_count(unsigned call, const char *mark __attribute__((unused)))
{
    enum {
        PKTPGO_READ_WRITE_FILE = 2,
        PKTPGO_READ_WRITE_MEMORY = 3,
        PKTPGO_SHARED = 1
    };
    static __UINT64_TYPE__ *counts;
    if (!counts) {
        const int file = pktpgo_open(PKTPGO_COUNTS, PKTPGO_READ_WRITE_FILE);
        counts = (__UINT64_TYPE__ *)pktpgo_mmap(0, PKTPGO_CALLS * sizeof *counts,
                                                PKTPGO_READ_WRITE_MEMORY, PKTPGO_SHARED, file, 0);
        pktpgo_close(file);
    }
    if ((long)counts != -1)
        counts[call]++;
}

#ifdef __cplusplus
}
#endif
