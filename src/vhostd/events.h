/* SPDX-License-Identifier: BSD-3-Clause */
/* Everything but packets reaches the polling loop as a signal, so that the loop makes no system
 * call and shares nothing with another thread. */
#ifndef VHOSTD_EVENTS_H
#define VHOSTD_EVENTS_H

#include <poll.h>
#include <signal.h>
#include <stdbool.h>

struct events {
    volatile sig_atomic_t any;  /* set along with the others, and by SIGIO from a socket */
    volatile sig_atomic_t tick; /* a tenth of a second has passed */
    volatile sig_atomic_t stop; /* SIGINT, SIGTERM or SIGHUP */
};

extern struct events events;

void events_catch(void);

/* Returns whether that is a change. */
bool events_set_ticking(bool ticking);

/* Sleeps until there is an event or a readable descriptor. Returns true for the latter. */
bool events_wait(struct pollfd *fds, unsigned count);

#endif
