/* SPDX-License-Identifier: BSD-3-Clause */
/* The forwarding step: from a transmit queue, through pool buffers, to a receive queue. */
#include "notify.h"
#include "transfer.h"

#include <string.h>

static void free_frames(struct pool_cache *cache, struct packet *const *frames, unsigned count)
{
    uintptr_t chained = 0;

    for (size_t i = 0; i < count; i++)
        chained |= (uintptr_t)frames[i]->next;
    if (UNLIKELY(chained))
        pool_put_frames(cache, frames, count);
    else
        pool_put(cache, frames, count);
}

unsigned vhost_forward(struct vhost_link *link, struct pool_cache *cache)
{
    if (link->held == 0)
        dequeue_burst(link->from, cache, link->frames, VHOST_BURST, &link->held);

    unsigned done = link->held > 0 ? enqueue_burst(link->to, link->frames, link->held) : 0;
    if (done == 0) {
        queue_settle(link->from);
        queue_settle(link->to);
        return 0;
    }
    free_frames(cache, link->frames, done);
    link->held -= done;
    if (UNLIKELY(link->held > 0))
        memmove(link->frames, link->frames + done, link->held * sizeof(link->frames[0]));
    return done;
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
