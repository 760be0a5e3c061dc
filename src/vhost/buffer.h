/* SPDX-License-Identifier: BSD-3-Clause */
/* The guest's buffers, whatever the ring layout: checking them, and finding their bytes.
 *
 * A simple buffer is one direct descriptor in one region, for a frame of one segment. A run of
 * them, all in one region, is handled in a few tight loops. Any other buffer takes the general
 * path, which first gathers it into a list of pieces. */
#ifndef VHOST_BUFFER_H
#define VHOST_BUFFER_H

#include "queue.h"

#include <string.h>

/* The most pieces in a chain. It bounds the time that one frame can take. */
#define MAX_PIECES 1024

/* Simple buffers that follow each other in the ring. */
struct run {
    uint8_t *payloads[VHOST_BURST];           /* the byte after each net header */
    struct vring_used_elem used[VHOST_BURST]; /* lengths include the net header */
};

/* A buffer on the general path. */
struct buffer {
    uint32_t length;      /* the bytes to read or write, with the net header */
    uint16_t id;          /* what the guest knows it by */
    uint16_t descriptors; /* how many it takes up in the ring, an indirect table aside */
};

/* Bytes that are contiguous both for the guest and for us. */
struct piece {
    uint8_t *host;
    uint64_t address;
    uint32_t length;
};

/* The chains of one frame. One more chain fits as long as count <= MAX_PIECES. */
struct gather {
    unsigned count;
    unsigned chain_start;
    uint64_t bytes;
    struct piece pieces[2 * MAX_PIECES];
};

/* A place in a gather's bytes. */
struct cursor {
    const struct piece *piece;
    uint32_t offset;
};

enum walk_result {
    WALK_FOUND,
    WALK_EMPTY,
    WALK_BROKEN,
};

INLINE bool region_holds(const struct guest_region *region, uint64_t address, uint64_t length)
{
    uint64_t offset = address - region->guest_address;

    /* The sum cannot wrap: no mapping is that large. */
    return offset < region->size && offset + length <= region->size;
}

INLINE uint8_t *region_host(const struct guest_region *region, uint64_t address)
{
    return region->host + (address - region->guest_address);
}

OUT_OF_LINE bool move_window(struct vhost_queue *queue, uint64_t address)
{
    const struct guest_region *region = guest_memory_find(&queue->device->memory, address);

    if (region)
        queue->window = *region;
    return region != NULL;
}

/* Makes a descriptor the run's buffer number `index`, if it is simple. `frames` are what goes into
 * the run, if the direction is TO_GUEST. `window` is the caller's copy of queue->window, which can
 * stay in registers. Faults are left for the general path to find and name.
 *
 * The upper half of descriptor.rest holds only the flags that are wrong. Any of them makes the
 * length look huge, so one comparison checks both. */
INLINE bool take_simple(struct vhost_queue *queue, const struct guest_region *window,
                        struct descriptor descriptor, enum direction direction,
                        struct packet *const *frames, struct run *run, size_t index)
{
    uint64_t length = descriptor.rest;
    uint64_t wanted =
        direction == TO_GUEST ? NET_HEADER_SIZE + (uint64_t)frames[index]->length : length;

    if (direction == TO_GUEST
            ? UNLIKELY(frames[index]->next) || UNLIKELY(length - wanted >= INT32_MAX)
            : UNLIKELY(length - NET_HEADER_SIZE - 1 >= PACKET_DATA_SIZE))
        return false;
    if (UNLIKELY(!region_holds(window, descriptor.address, length))) {
        move_window(queue, descriptor.address); /* for the next run */
        return false;
    }
    uint8_t *payload = region_host(window, descriptor.address) + NET_HEADER_SIZE;
    run->payloads[index] = payload;
    run->used[index].len = wanted;
    /* The payload often starts a cache line, and the header ends the one before. */
    if (direction == TO_GUEST) {
        __builtin_prefetch(payload - NET_HEADER_SIZE);
        __builtin_prefetch(payload, 1);
    } else {
        __builtin_prefetch(payload);
    }
    return true;
}

INLINE void gather_init(struct gather *gather)
{
    gather->count = 0;
    gather->chain_start = 0;
    gather->bytes = 0;
}

/* The longest piece at the start of a span. Breaks the device if it is not guest memory. */
INLINE bool find_piece(struct vhost_queue *queue, const char *what, uint64_t address,
                       uint32_t length, struct piece *piece)
{
    const struct guest_region *window = &queue->window;

    if (!region_holds(window, address, 1) && !move_window(queue, address)) {
        queue_break(queue, "%s reaches %#llx, outside the guest's memory", what,
                    (unsigned long long)address);
        return false;
    }
    uint64_t room = window->size - (address - window->guest_address);
    *piece = (struct piece){region_host(window, address), address, room < length ? room : length};
    return true;
}

/* Adds a direct descriptor's bytes, which may span adjacent regions. An empty descriptor becomes
 * an empty piece, so that it counts towards the limit. */
OUT_OF_LINE bool gather_add(struct vhost_queue *queue, struct gather *gather,
                            struct descriptor descriptor)
{
    uint64_t address = descriptor.address;
    uint32_t length = (uint32_t)descriptor.rest;

    gather->bytes += length;
    do {
        struct piece piece = {0};

        if (gather->count - gather->chain_start == MAX_PIECES)
            return queue_break(queue, "a chain has more than %d pieces", MAX_PIECES);
        if (length > 0 && !find_piece(queue, "a buffer", address, length, &piece))
            return false;
        gather->pieces[gather->count++] = piece;
        address += piece.length;
        length -= piece.length;
    } while (length > 0);
    return true;
}

INLINE bool check_direction(struct vhost_queue *queue, uint16_t flags, enum direction direction)
{
    if (((flags & VRING_DESC_F_WRITE) != 0) == (direction == TO_GUEST))
        return true;
    return queue_break(queue, direction == TO_GUEST ? "a receive buffer is not writable"
                                                    : "a transmit buffer is marked writable");
}

/* Checks an indirect descriptor, and that all of its table is guest memory. */
OUT_OF_LINE bool check_table(struct vhost_queue *queue, struct descriptor table, uint16_t flags)
{
    uint32_t length = (uint32_t)table.rest;
    struct piece piece;

    if (!queue->indirect)
        return queue_break(queue, "indirect descriptors were not negotiated");
    if (flags & VRING_DESC_F_NEXT)
        return queue_break(queue, "a chain goes on after an indirect descriptor");
    if (length == 0 || length % sizeof(struct descriptor) != 0)
        return queue_break(queue, "an indirect table is %u bytes long", length);
    for (uint32_t done = 0; done < length; done += piece.length)
        if (!find_piece(queue, "an indirect table", table.address + done, length - done, &piece))
            return false;
    return true;
}

/* Reads an entry of a checked table, which need not be aligned or lie in one region. */
OUT_OF_LINE struct descriptor read_table(struct vhost_queue *queue, struct descriptor table,
                                         uint32_t index)
{
    uint64_t address = table.address + (uint64_t)index * sizeof(struct descriptor);
    struct descriptor entry = {0};

    if (region_holds(&queue->window, address, sizeof(entry))) {
        memcpy(&entry, region_host(&queue->window, address), sizeof(entry));
    } else {
        for (size_t i = 0; i < sizeof(entry) && move_window(queue, address + i); i++)
            ((uint8_t *)&entry)[i] = *region_host(&queue->window, address + i);
    }
    /* Keeps the compiler from going back to the guest's copy. */
    __asm__("" : "+r"(entry.address), "+r"(entry.rest));
    return entry;
}

/* Steps over up to *length contiguous bytes, and returns them. At least one byte must be left. */
INLINE uint8_t *cursor_take(struct cursor *cursor, uint32_t *length)
{
    while (cursor->offset == cursor->piece->length) {
        cursor->piece++;
        cursor->offset = 0;
    }
    uint8_t *bytes = cursor->piece->host + cursor->offset;

    *length = smaller(*length, cursor->piece->length - cursor->offset);
    cursor->offset += *length;
    return bytes;
}

/* Moves a net header, which may span pieces, between the guest and `header`. */
INLINE void cursor_move_header(struct cursor *cursor, void *header, uint32_t size,
                               enum direction direction)
{
    for (uint32_t done = 0, length; done < size; done += length) {
        length = size - done;
        volatile uint8_t *guest = cursor_take(cursor, &length);
        uint8_t *ours = (uint8_t *)header + done;

        for (uint32_t i = 0; i < length; i++) {
            if (direction == TO_GUEST)
                guest[i] = ours[i];
            else
                ours[i] = guest[i];
        }
    }
}

#endif
