/* SPDX-License-Identifier: BSD-3-Clause */
/* Forwards from each port's TX queues to the other port's RX queues, or to its own if alone. */
#ifndef VHOSTD_BRIDGE_H
#define VHOSTD_BRIDGE_H

#include "options.h"
#include "vhost_burst.h"
#include "vhost_user.h"

#include <poll.h>
#include <signal.h>

#define MAX_LANES (MAX_PORTS * VHOST_MAX_QUEUE_PAIRS)

/* The way out of one TX queue. */
struct lane {
    struct vhost_link link;
    struct vhost_user_port *source;
    unsigned queue;
    bool moved;                /* since the last tick */
    bool target_was_connected; /* at the last rewiring */
    bool target_ran;           /* likewise */
    unsigned blocked_ticks;    /* for how long the RX queue has taken nothing */
};

struct bridge {
    struct vhost_user_port *const *ports;
    unsigned port_count, queue_pairs;
    /* A full or stopped RX queue holds the sender back for this long. After that, frames for it are
     * dropped until it takes one, so that a dead guest does not hang a live one. */
    unsigned patience_ticks;
    struct lane lanes[MAX_PORTS][VHOST_MAX_QUEUE_PAIRS];
    struct lane *active[MAX_LANES];
    unsigned active_count;
    struct pool_cache cache;
};

/* Returns false when out of memory. */
bool bridge_init(struct bridge *bridge, struct vhost_user_port *const *ports,
                 const struct options *options);
void bridge_destroy(struct bridge *bridge);

/* Follows the queues that have started and stopped. Call it after vhost_user_service(). */
void bridge_rewire(struct bridge *bridge);

/* Polls until a signal handler sets *interrupted. */
void bridge_forward(struct bridge *bridge, const volatile sig_atomic_t *interrupted);

/* Call it ten times a second. Returns whether any frame has moved since the last time. */
bool bridge_tick(struct bridge *bridge);

/* Asks the guests to kick, and fills in the active_count descriptors to sleep on.
 * Returns false if there is work, or a queue that must be polled. Call bridge_wake() either way. */
bool bridge_prepare_sleep(struct bridge *bridge, struct pollfd *kicks);
void bridge_wake(struct bridge *bridge, const struct pollfd *kicks);

#endif
