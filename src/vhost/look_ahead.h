/* SPDX-License-Identifier: BSD-3-Clause */
/* Fetching a run's guest buffers ahead of its copies. That gains much if they come from main
 * memory, and loses if they are in a cache, so each queue watches which it is. The runs cannot use
 * pktcpy_burst itself, because the copy mode has to decide their copies. */
#ifndef VHOST_LOOK_AHEAD_H
#define VHOST_LOOK_AHEAD_H

#include "buffer.h"
#include "pktcpy.h"

void look_ahead_long(struct buffer_watch *watch, const struct run *run, size_t count);

/* For a run that is not empty. Its two ends speak for it: a test of each length would be
 * mispredicted on mixed traffic. */
INLINE void look_ahead(struct vhost_queue *queue, const struct run *run, size_t count)
{
#ifdef VHOST_NO_LOOK_AHEAD
    (void)queue, (void)run, (void)count;
#else
    if (pktcpy_hides_prefetch(smaller(run->used[0].len, run->used[count - 1].len)))
        look_ahead_long(&queue->watch, run, count);
#endif
}

#endif
