/* SPDX-License-Identifier: BSD-3-Clause */
/* Split virtqueues (virtio 1.2, section 2.7). virtqueue.h says what each operation does. */
#ifndef VHOST_SPLIT_RING_H
#define VHOST_SPLIT_RING_H

#include "buffer.h"
#include "dirty_log.h"
#include "pktcpy.h"

INLINE uint16_t split_flags(struct descriptor descriptor)
{
    return (uint16_t)(descriptor.rest >> 32);
}

INLINE uint16_t split_next(struct descriptor descriptor)
{
    return (uint16_t)(descriptor.rest >> 48);
}

INLINE struct descriptor split_read(const struct descriptor *shared)
{
    return (struct descriptor){SHARED_LOAD(&shared->address), SHARED_LOAD(&shared->rest)};
}

INLINE unsigned split_waiting(const struct vhost_queue *queue)
{
    return (uint16_t)(queue->available_end - queue->position);
}

/* Pairs with the driver's release of available->idx: the entries before it are complete. */
INLINE bool split_refresh(struct vhost_queue *queue)
{
    queue->available_end = SHARED_ACQUIRE(&queue->available->idx);
    if (LIKELY(split_waiting(queue) <= queue->size))
        return true;
    queue_break(queue, "the available index is %u ahead, in a ring of %u", split_waiting(queue),
                queue->size);
    queue->available_end = queue->position;
    return false;
}

INLINE unsigned split_take_run(struct vhost_queue *queue, enum direction direction,
                               struct packet *const *frames, struct run *run, unsigned most)
{
    const uint64_t checked = VRING_DESC_F_NEXT | VRING_DESC_F_WRITE | VRING_DESC_F_INDIRECT;
    const uint64_t expected = direction == TO_GUEST ? VRING_DESC_F_WRITE : 0;
    const uint32_t size = queue->size;
    const uint32_t first = queue->position & (size - 1);
    const uint16_t *heads = &queue->available->ring[first];
    const struct descriptor *table = queue->descriptors;
    const struct guest_region window = queue->window;
    size_t count;

    most = smaller(smaller(most, split_waiting(queue)), size - first);
    for (count = 0; count < most; count++) {
        size_t head = SHARED_LOAD(&heads[count]);

        if (UNLIKELY(head >= size))
            break;
        struct descriptor descriptor = split_read(&table[head]);
        descriptor.rest = (descriptor.rest & (checked << 32 | UINT32_MAX)) ^ expected << 32;
        run->used[count].id = head;
        if (!take_simple(queue, &window, descriptor, direction, frames, run, count))
            break;
    }
    return count;
}

INLINE bool split_gather_table(struct vhost_queue *queue, enum direction direction,
                               struct descriptor table, struct gather *gather)
{
    uint32_t entries = (uint32_t)table.rest / sizeof(struct descriptor);
    uint32_t index = 0;

    if (!check_table(queue, table, split_flags(table)))
        return false;
    for (uint32_t seen = 0; seen < entries; seen++) {
        struct descriptor entry = read_table(queue, table, index);

        if (split_flags(entry) & VRING_DESC_F_INDIRECT)
            return queue_break(queue, "an indirect table holds an indirect descriptor");
        if (!check_direction(queue, split_flags(entry), direction) ||
            !gather_add(queue, gather, entry))
            return false;
        if (!(split_flags(entry) & VRING_DESC_F_NEXT))
            return true;
        index = split_next(entry);
        if (index >= entries)
            return queue_break(queue, "entry %u is past an indirect table of %u", index, entries);
    }
    return queue_break(queue, "a chain in an indirect table loops");
}

INLINE bool split_gather_chain(struct vhost_queue *queue, enum direction direction,
                               struct gather *gather, struct buffer *buffer)
{
    uint16_t index = buffer->id;

    for (uint32_t seen = 1; seen <= queue->size; seen++) {
        buffer->descriptors = seen;
        if (index >= queue->size)
            return queue_break(queue, "descriptor %u is past a ring of %u", index, queue->size);
        struct descriptor descriptor = split_read(&queue->descriptors[index]);

        if (split_flags(descriptor) & VRING_DESC_F_INDIRECT)
            return split_gather_table(queue, direction, descriptor, gather);
        if (!check_direction(queue, split_flags(descriptor), direction) ||
            !gather_add(queue, gather, descriptor))
            return false;
        if (!(split_flags(descriptor) & VRING_DESC_F_NEXT))
            return true;
        index = split_next(descriptor);
    }
    return queue_break(queue, "a descriptor chain loops");
}

OUT_OF_LINE enum walk_result split_gather(struct vhost_queue *queue, enum direction direction,
                                          unsigned skip, struct gather *gather,
                                          struct buffer *buffer)
{
    if (split_waiting(queue) <= skip && !split_refresh(queue))
        return WALK_BROKEN;
    if (split_waiting(queue) <= skip)
        return WALK_EMPTY;
    buffer->id = SHARED_LOAD(&queue->available->ring[(queue->position + skip) & (queue->size - 1)]);
    return split_gather_chain(queue, direction, gather, buffer) ? WALK_FOUND : WALK_BROKEN;
}

INLINE struct vring_used_elem split_used(enum direction direction, uint32_t id, uint32_t length)
{
    return (struct vring_used_elem){id, direction == TO_GUEST ? length : 0};
}

INLINE void split_advance(struct vhost_queue *queue, unsigned count)
{
    queue->position += count;
    queue->unsignalled += count;
}

INLINE struct vring_used_elem *split_next_used(const struct vhost_queue *queue)
{
    return &queue->used->ring[queue->position & (queue->size - 1)];
}

INLINE void split_use_run(struct vhost_queue *queue, enum direction direction,
                          const struct run *run, unsigned count)
{
    struct vring_used_elem *entries = split_next_used(queue);

    if (direction == TO_GUEST) {
        pktcpy(entries, run->used, count * sizeof(*entries));
    } else if (queue->in_order) {
        entries[0] = split_used(direction, run->used[count - 1].id, 0);
    } else {
        for (size_t i = 0; i < count; i++)
            entries[i] = split_used(direction, run->used[i].id, 0);
    }
    split_advance(queue, count);
}

OUT_OF_LINE void split_use(struct vhost_queue *queue, enum direction direction,
                           const struct buffer *buffers, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct vring_used_elem *entry = split_next_used(queue);

        *entry = split_used(direction, buffers[i].id, buffers[i].length);
        log_device_area(queue, entry, sizeof(*entry));
        split_advance(queue, 1);
    }
}

/* Pairs with the driver's acquire of used->idx: we are done with the buffers before it. */
INLINE void split_publish(struct vhost_queue *queue)
{
    SHARED_RELEASE(&queue->used->idx, queue->position);
    log_device_area(queue, &queue->used->idx, sizeof(queue->used->idx));
}

#endif
