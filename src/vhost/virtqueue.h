/* SPDX-License-Identifier: BSD-3-Clause */
/* What a burst does with a ring, whichever layout it has. Taking or gathering a buffer changes
 * nothing: it stays first in the ring until it is used.
 *
 * Bursts pass the layout as a constant, so that each layout gets code of its own. */
#ifndef VHOST_VIRTQUEUE_H
#define VHOST_VIRTQUEUE_H

#include "packed_ring.h"
#include "split_ring.h"

/* Looks for up to `wanted` buffers, and returns whether the queue can be used. The driver keeps
 * writing the available index, so it is fetched only when the known buffers may run out. */
INLINE bool queue_poll(struct vhost_queue *queue, enum layout layout, unsigned wanted)
{
    if (UNLIKELY(!queue_is_usable(queue)))
        return false;
    return layout == PACKED || split_waiting(queue) >= wanted || split_refresh(queue);
}

INLINE bool queue_has_buffer(const struct vhost_queue *queue, enum layout layout)
{
    return layout == PACKED ? packed_is_available(queue, queue->position)
                            : split_waiting(queue) > 0;
}

/* Finds up to `most` simple buffers, for `frames` if they go to the guest. A run stops at the end
 * of the ring. */
INLINE unsigned queue_take_run(struct vhost_queue *queue, enum layout layout,
                               enum direction direction, struct packet *const *frames,
                               struct run *run, unsigned most)
{
    if (UNLIKELY(!queue->runs_allowed))
        return 0;
    return layout == PACKED ? packed_take_run(queue, direction, frames, run, most)
                            : split_take_run(queue, direction, frames, run, most);
}

/* Gives back the first `count` buffers of a run. With IN_ORDER one entry stands for all buffers
 * that were read; those that were written each need their length. */
INLINE void queue_use_run(struct vhost_queue *queue, enum layout layout, enum direction direction,
                          const struct run *run, unsigned count)
{
    if (layout == PACKED)
        packed_use_run(queue, direction, run, count);
    else
        split_use_run(queue, direction, run, count);
}

/* Adds the next buffer's pieces to `gather`, which holds `buffers` others in `descriptors` ring
 * descriptors. Sets the buffer's length to its capacity. */
INLINE enum walk_result queue_gather(struct vhost_queue *queue, enum layout layout,
                                     enum direction direction, unsigned buffers,
                                     unsigned descriptors, struct gather *gather,
                                     struct buffer *buffer)
{
    uint64_t before = gather->bytes;

    gather->chain_start = gather->count;
    enum walk_result result = layout == PACKED
                                  ? packed_gather(queue, direction, descriptors, gather, buffer)
                                  : split_gather(queue, direction, buffers, gather, buffer);
    if (result != WALK_FOUND)
        return result;

    uint64_t capacity = gather->bytes - before;
    bool may_be_header_only = direction == TO_GUEST && queue->mergeable;
    if (capacity < queue->header_size + !may_be_header_only) {
        queue_break(queue, "a buffer of %u bytes is no longer than the net header",
                    (unsigned)capacity);
        return WALK_BROKEN;
    }
    if (capacity > UINT32_MAX) {
        queue_break(queue, "a chain is longer than 4 GiB");
        return WALK_BROKEN;
    }
    buffer->length = capacity;
    return WALK_FOUND;
}

/* Gives back the gathered buffers of one frame. */
INLINE void queue_use(struct vhost_queue *queue, enum layout layout, enum direction direction,
                      const struct buffer *buffers, unsigned count)
{
    if (layout == PACKED)
        packed_use(queue, direction, buffers, count);
    else
        split_use(queue, direction, buffers, count);
}

/* Shows the guest what was used since the queue stood at `start`. A packed ring already has. */
INLINE void queue_publish(struct vhost_queue *queue, enum layout layout, uint16_t start)
{
    if (layout == SPLIT && queue->position != start)
        split_publish(queue);
}

#endif
