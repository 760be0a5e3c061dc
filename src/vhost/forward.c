/* SPDX-License-Identifier: BSD-3-Clause */
/* The forwarding step: from a transmit queue, through pool buffers, to a receive queue. */
#include "notify.h"
#include "transfer.h"

#include <string.h>

/* Returns how many frames left the link. */
INLINE unsigned forward_step(struct vhost_link *link, struct pool_cache *cache, unsigned most)
{
    if (link->held == 0)
        dequeue_burst(link->from, cache, link->frames, most, &link->held);
    if (link->held == 0)
        return 0;

    struct delivery done = enqueue_burst(link->to, link->frames, link->held);
    if (UNLIKELY(done.may_have_chains))
        pool_put_frames(cache, link->frames, done.count);
    else
        pool_put(cache, link->frames, done.count);
    link->held -= done.count;
    if (UNLIKELY(link->held > 0))
        memmove(link->frames, link->frames + done.count, link->held * sizeof(link->frames[0]));
    return done.count;
}

unsigned vhost_forward(struct vhost_link *link, struct pool_cache *cache)
{
    const unsigned step = VHOST_BURST >> link->halvings;
    const uint64_t bytes_before = link->to->counters.bytes;
    unsigned total = 0, done;

    do {
        done = forward_step(link, cache, step);
        total += done;
    } while (done == step && total < VHOST_BURST);
    if (total == 0) {
        queue_settle(link->from);
        queue_settle(link->to);
        return 0;
    }
    link->halvings = vhost_halvings(total, link->to->counters.bytes - bytes_before);
    queue_signal(link->from);
    queue_signal(link->to);
    return total;
}

unsigned vhost_link_discard(struct vhost_link *link, struct pool_cache *cache)
{
    unsigned count = link->held;

    if (count == 0)
        return 0;
    pool_put_frames(cache, link->frames, count);
    link->to->counters.drops += count;
    link->held = 0;
    return count;
}
