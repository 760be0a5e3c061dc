/* SPDX-License-Identifier: BSD-3-Clause */
/* The page through which pktpgo asks running programs to reset or write their profiles.
 * It is a mapped file, because daemons close descriptors and packet programs ignore signals. */
#ifndef PKTPGO_RUNTIME_CONTROL_H
#define PKTPGO_RUNTIME_CONTROL_H

#include <limits.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CONTROL_VARIABLE "PKTPGO_CONTROL"

enum {
    CONTROL_SLOTS = 4096
};

/* Requests only ever go up: warming up, then counting afresh, then written. */
typedef enum {
    PHASE_STARTED,
    PHASE_RESET,
    PHASE_WRITTEN,
} ControlPhase;

typedef struct {
    _Atomic int32_t pid; /* 0 if free */
    _Atomic uint32_t phase;
} ControlSlot;

typedef struct {
    _Atomic uint32_t bell; /* a futex, changed with every request */
    _Atomic uint32_t phase;
    ControlSlot slots[CONTROL_SLOTS];
} ControlPage;

static inline void control_ring(ControlPage *page)
{
    atomic_fetch_add(&page->bell, 1);
    syscall(SYS_futex, &page->bell, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

#endif
