/* SPDX-License-Identifier: BSD-3-Clause */
/* Interrupting the guest, unless it has suppressed that. */
#ifndef VHOST_NOTIFY_H
#define VHOST_NOTIFY_H

#include "queue.h"

/* Decides for good whether the entries used so far call for an interrupt, and sends it. */
void notify_guest(struct vhost_queue *queue);

/* Sends the interrupt without asking, and so without touching guest memory. */
void interrupt_guest(struct vhost_queue *queue);

/* Whether the guest has turned interrupts off altogether, as far as can be seen without a fence. */
INLINE bool guest_is_polling(const struct vhost_queue *queue)
{
    if (queue->event_index)
        return false;
    if (queue->packed)
        return SHARED_LOAD(&queue->driver_event->flags) == VRING_PACKED_EVENT_FLAG_DISABLE;
    return SHARED_LOAD(&queue->available->flags) & VRING_AVAIL_F_NO_INTERRUPT;
}

/* Resolves the doubt that queue_publish() left. */
INLINE void queue_settle(struct vhost_queue *queue)
{
    if (queue->interrupt_in_doubt && queue_is_usable(queue))
        notify_guest(queue);
}

#endif
