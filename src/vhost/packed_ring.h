/* SPDX-License-Identifier: BSD-3-Clause */
/* Packed virtqueues (virtio 1.2, section 2.8). virtqueue.h says what each operation does.
 * A position is an index, with the wrap counter in its top bit. */
#ifndef VHOST_PACKED_RING_H
#define VHOST_PACKED_RING_H

#include "buffer.h"
#include "dirty_log.h"

#define PACKED_AVAIL (1 << VRING_PACKED_DESC_F_AVAIL)
#define PACKED_USED (1 << VRING_PACKED_DESC_F_USED)

INLINE uint16_t packed_id(struct descriptor descriptor)
{
    return (uint16_t)(descriptor.rest >> 32);
}

INLINE uint16_t packed_flags(struct descriptor descriptor)
{
    return (uint16_t)(descriptor.rest >> 48);
}

INLINE uint32_t packed_index(uint16_t position)
{
    return position & ~PACKED_WRAP_BIT;
}

/* `steps` is at most the size of the ring. */
INLINE uint16_t packed_after(const struct vhost_queue *queue, uint16_t position, uint32_t steps)
{
    uint32_t index = packed_index(position) + steps;

    if (index < queue->size)
        return position + steps;
    return (index - queue->size) | (~position & PACKED_WRAP_BIT);
}

INLINE uint16_t packed_available_flags(uint16_t position)
{
    return position & PACKED_WRAP_BIT ? PACKED_AVAIL : PACKED_USED;
}

/* Pairs with the driver's release of the flags: the rest of the chain is complete. */
INLINE struct descriptor packed_read(const struct descriptor *shared)
{
    uint64_t rest = SHARED_ACQUIRE(&shared->rest);

    return (struct descriptor){SHARED_LOAD(&shared->address), rest};
}

INLINE bool packed_is_available(const struct vhost_queue *queue, uint16_t position)
{
    uint16_t flags = packed_flags(packed_read(&queue->descriptors[packed_index(position)]));

    return (flags & (PACKED_AVAIL | PACKED_USED)) == packed_available_flags(position);
}

INLINE unsigned packed_take_run(struct vhost_queue *queue, enum direction direction,
                                struct packet *const *frames, struct run *run, unsigned most)
{
    const uint64_t checked =
        PACKED_AVAIL | PACKED_USED | VRING_DESC_F_NEXT | VRING_DESC_F_WRITE | VRING_DESC_F_INDIRECT;
    const uint64_t expected =
        packed_available_flags(queue->position) | (direction == TO_GUEST ? VRING_DESC_F_WRITE : 0);
    const uint32_t first = packed_index(queue->position);
    const struct descriptor *ring = &queue->descriptors[first];
    const struct guest_region window = queue->window;
    size_t count;

    most = smaller(most, queue->size - first);
    for (count = 0; count < most; count++) {
        struct descriptor descriptor = packed_read(&ring[count]);

        run->used[count].id = packed_id(descriptor);
        descriptor.rest = (descriptor.rest & (checked << 48 | UINT32_MAX)) ^ expected << 48;
        if (!take_simple(queue, &window, descriptor, direction, frames, run, count))
            break;
    }
    return count;
}

INLINE bool packed_gather_table(struct vhost_queue *queue, enum direction direction,
                                struct descriptor table, struct gather *gather)
{
    uint32_t entries = (uint32_t)table.rest / sizeof(struct descriptor);

    if (!check_table(queue, table, packed_flags(table)))
        return false;
    for (uint32_t index = 0; index < entries; index++) {
        struct descriptor entry = read_table(queue, table, index);

        /* DPDK's driver leaves WRITE set in its transmit tables, and reading does no harm. */
        if (direction == TO_GUEST && !check_direction(queue, packed_flags(entry), direction))
            return false;
        if (!gather_add(queue, gather, entry))
            return false;
    }
    return true;
}

INLINE bool packed_gather_chain(struct vhost_queue *queue, enum direction direction, unsigned skip,
                                struct gather *gather, struct buffer *buffer)
{
    for (uint32_t step = skip; step < queue->size; step++) {
        uint16_t position = packed_after(queue, queue->position, step);
        struct descriptor descriptor = packed_read(&queue->descriptors[packed_index(position)]);

        buffer->id = packed_id(descriptor);
        buffer->descriptors = step - skip + 1;
        if (packed_flags(descriptor) & VRING_DESC_F_INDIRECT)
            return packed_gather_table(queue, direction, descriptor, gather);
        if (!check_direction(queue, packed_flags(descriptor), direction) ||
            !gather_add(queue, gather, descriptor))
            return false;
        if (!(packed_flags(descriptor) & VRING_DESC_F_NEXT))
            return true;
    }
    return queue_break(queue, "a descriptor chain loops");
}

OUT_OF_LINE enum walk_result packed_gather(struct vhost_queue *queue, enum direction direction,
                                           unsigned skip, struct gather *gather,
                                           struct buffer *buffer)
{
    if (skip >= queue->size ||
        !packed_is_available(queue, packed_after(queue, queue->position, skip)))
        return WALK_EMPTY;
    return packed_gather_chain(queue, direction, skip, gather, buffer) ? WALK_FOUND : WALK_BROKEN;
}

/* The second word of a used descriptor. */
INLINE uint64_t packed_used(uint16_t position, enum direction direction,
                            struct vring_used_elem used)
{
    uint64_t flags = position & PACKED_WRAP_BIT ? PACKED_AVAIL | PACKED_USED : 0;
    uint64_t id = (uint64_t)used.id << 32;

    if (direction == FROM_GUEST)
        return flags << 48 | id;
    return (flags | VRING_DESC_F_WRITE) << 48 | id | used.len;
}

INLINE void packed_advance(struct vhost_queue *queue, unsigned descriptors)
{
    queue->position = packed_after(queue, queue->position, descriptors);
    queue->unsignalled += descriptors;
}

/* Both ways of using buffers write the first descriptor last. The driver reads no further until
 * it acquires that one, so it sees all of them at once. */
INLINE void packed_use_run(struct vhost_queue *queue, enum direction direction,
                           const struct run *run, unsigned count)
{
    const uint16_t position = queue->position;
    struct descriptor *ring = &queue->descriptors[packed_index(position)];
    const struct vring_used_elem *first = run->used;

    if (direction == FROM_GUEST && queue->in_order) {
        first += count - 1;
    } else {
#pragma GCC unroll 4
        for (size_t i = 1; i < count; i++)
            SHARED_STORE(&ring[i].rest, packed_used(position, direction, run->used[i]));
    }
    SHARED_RELEASE(&ring->rest, packed_used(position, direction, *first));
    packed_advance(queue, count);
}

OUT_OF_LINE void packed_use(struct vhost_queue *queue, enum direction direction,
                            const struct buffer *buffers, unsigned count)
{
    unsigned total = 0;

    for (unsigned i = 0; i < count; i++)
        total += buffers[i].descriptors;
    for (unsigned i = count, step = total; i-- > 0;) {
        step -= buffers[i].descriptors;
        uint16_t position = packed_after(queue, queue->position, step);
        uint32_t index = packed_index(position);
        struct vring_used_elem used = {buffers[i].id, buffers[i].length};

        SHARED_RELEASE(&queue->descriptors[index].rest, packed_used(position, direction, used));
        if (logs_ring_writes(queue))
            log_write(queue, queue->descriptors_log_address + index * sizeof(struct descriptor),
                      sizeof(struct descriptor));
    }
    packed_advance(queue, total);
}

#endif
