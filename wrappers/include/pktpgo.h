/* SPDX-License-Identifier: BSD-3-Clause */
/* Optional calls with which a program marks the part of its run that is worth profiling.
 * They do nothing outside an instrumented build, and need no library. */
#ifndef PKTPGO_H
#define PKTPGO_H

#ifdef __cplusplus
extern "C" {
#endif

void pktpgo_runtime_reset(void) __attribute__((weak));
void pktpgo_runtime_write(void) __attribute__((weak));

/* Forgets everything that this process has counted so far. Call it when set-up is over. */
static inline void pktpgo_profile_begin(void)
{
    if (pktpgo_runtime_reset)
        pktpgo_runtime_reset();
}

/* Writes the profile now. What the process does afterwards is left out. */
static inline void pktpgo_profile_end(void)
{
    if (pktpgo_runtime_write)
        pktpgo_runtime_write();
}

#ifdef __cplusplus
}
#endif

#endif
