/* SPDX-License-Identifier: BSD-3-Clause */
/* The bursts as the forwarding step uses them. Unlike the public calls, they send no interrupt:
 * that is left to the caller, with notify.h. */
#ifndef VHOST_TRANSFER_H
#define VHOST_TRANSFER_H

#include "vhost_burst.h"

/* *taken starts at 0 and always covers every buffer that has left the pool, so that none is lost
 * if a signal handler jumps out of an access to guest memory. */
void dequeue_burst(struct vhost_queue *queue, struct pool_cache *cache, struct packet **frames,
                   unsigned most, unsigned *taken);

struct delivery {
    unsigned count;       /* the frames that it is done with */
    bool may_have_chains; /* if not, each of them is one segment */
};

struct delivery enqueue_burst(struct vhost_queue *queue, struct packet *const *frames,
                              unsigned count);

#endif
