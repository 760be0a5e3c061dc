/* SPDX-License-Identifier: BSD-3-Clause */
/* Interrupting the guest, unless it has suppressed that. */
#ifndef VHOST_NOTIFY_H
#define VHOST_NOTIFY_H

#include "queue.h"

/* Decides for good whether the entries used so far call for an interrupt, and sends it. */
void notify_guest(struct vhost_queue *queue);

/* Sends the interrupt without asking, and so without touching guest memory. */
void interrupt_guest(const struct vhost_queue *queue);

/* Whether the guest has turned interrupts off altogether, as far as can be seen without a fence. */
INLINE bool guest_is_polling(const struct vhost_queue *queue)
{
    if (queue->event_index)
        return false;
    if (queue->packed)
        return SHARED_LOAD(&queue->driver_event->flags) == VRING_PACKED_EVENT_FLAG_DISABLE;
    return SHARED_LOAD(&queue->available->flags) & VRING_AVAIL_F_NO_INTERRUPT;
}

/* Sends the interrupt that is due, if any. */
INLINE void queue_settle(struct vhost_queue *queue)
{
    if (queue->unsignalled > 0 && queue_is_usable(queue))
        notify_guest(queue);
}

/* Like queue_settle(), for a caller that will come back.
 *
 * A guest that turns interrupts on at this very moment can be seen only after a full fence, which
 * waits for every store of the burst. So a guest that seems to be polling is left in doubt. The
 * next burst looks again, and queue_settle() pays for the fence once there is nothing to do. */
INLINE void queue_signal(struct vhost_queue *queue)
{
    if (queue->unsignalled > 0 && queue_is_usable(queue) && UNLIKELY(!guest_is_polling(queue)))
        notify_guest(queue);
}

#endif
