/* SPDX-License-Identifier: BSD-3-Clause */
/* Copying frames into a guest's receive queue. */
#include "look_ahead.h"
#include "notify.h"
#include "packet_copy.h"
#include "transfer.h"
#include "virtqueue.h"

enum fit {
    FITS,
    FITS_LATER, /* or the device is broken */
    NEVER_FITS,
};

/* The buffers that one frame goes into. */
struct placement {
    unsigned count;
    struct buffer buffers[MAX_PIECES + 1];
    struct gather gather;
};

/* A net header at any alignment, in as few words as will hold it. */
struct header_words {
    uint64_t first;
    uint32_t last;
} __attribute__((packed, may_alias));

/* A recycled buffer mostly has the right header already. Leaving it alone keeps its cache line
 * shared with the guest's core. */
INLINE void write_simple_header(uint8_t *target)
{
    const struct header_words plain = {.last = 1 << 16}; /* num_buffers is 1, all else 0 */
    struct header_words *header = (struct header_words *)target;

    if (header->first != plain.first || header->last != plain.last)
        *header = plain;
}

/* Fills the simple buffers at the head of the ring, and returns how many there were. */
INLINE unsigned enqueue_run(struct vhost_queue *queue, enum layout layout,
                            struct packet *const *frames, unsigned most)
{
    struct run run;
    unsigned count = queue_take_run(queue, layout, TO_GUEST, frames, &run, most);
    uint32_t bytes = 0;

    if (UNLIKELY(count == 0))
        return 0;
    look_ahead(queue, &run, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t *payload = run.payloads[i];
        uint32_t length = run.used[i].len - NET_HEADER_SIZE;

        write_simple_header(payload - NET_HEADER_SIZE);
        packet_copy(payload, frames[i]->data, length);
        bytes += length;
    }
    queue_use_run(queue, layout, TO_GUEST, &run, count);
    queue->counters.packets += count;
    queue->counters.bytes += bytes;
    return count;
}

/* Gathers buffers for `needed` bytes, and cuts the last one's length to what it will hold. */
INLINE enum fit place_frame(struct vhost_queue *queue, enum layout layout, uint32_t needed,
                            struct placement *placement)
{
    struct gather *gather = &placement->gather;
    unsigned descriptors = 0;

    gather_init(gather);
    placement->count = 0;
    for (;;) {
        struct buffer *buffer = &placement->buffers[placement->count];

        if (queue_gather(queue, layout, TO_GUEST, placement->count, descriptors, gather, buffer) !=
            WALK_FOUND)
            return FITS_LATER;
        placement->count++;
        descriptors += buffer->descriptors;
        if (gather->bytes >= needed) {
            buffer->length -= gather->bytes - needed;
            return FITS;
        }
        /* Waiting is of no use if the ring has no room for another buffer like this one. */
        if (!queue->mergeable || descriptors + buffer->descriptors > queue->size ||
            gather->count > MAX_PIECES)
            return NEVER_FITS;
    }
}

INLINE void write_frame(struct cursor *cursor, const struct packet *frame)
{
    for (const struct packet *segment = frame; segment; segment = segment->next) {
        for (uint32_t done = 0, length; done < segment->length; done += length) {
            length = segment->length - done;
            uint8_t *target = cursor_take(cursor, &length);

            packet_copy(target, segment->data + done, length);
        }
    }
}

/* Logs the bytes from the start of a gather up to the cursor. */
OUT_OF_LINE void log_frame(struct vhost_queue *queue, const struct gather *gather,
                           const struct cursor *end)
{
    for (const struct piece *piece = gather->pieces; piece < end->piece; piece++)
        log_write(queue, piece->address, piece->length);
    log_write(queue, end->piece->address, end->offset);
}

/* The general path. Returns whether it is done with the frame. */
OUT_OF_LINE bool enqueue_one(struct vhost_queue *queue, enum layout layout,
                             const struct packet *frame)
{
    struct placement placement;
    enum fit fit = place_frame(queue, layout, queue->header_size + frame->frame_length, &placement);

    if (fit != FITS) {
        queue->counters.drops += fit == NEVER_FITS;
        return fit == NEVER_FITS;
    }

    struct virtio_net_hdr_mrg_rxbuf header = {.num_buffers = placement.count};
    struct cursor cursor = {placement.gather.pieces, 0};
    cursor_move_header(&cursor, &header, queue->header_size, TO_GUEST);
    write_frame(&cursor, frame);
    if (UNLIKELY(queue->logging))
        log_frame(queue, &placement.gather, &cursor);
    queue_use(queue, layout, TO_GUEST, placement.buffers, placement.count);
    queue->counters.packets++;
    queue->counters.bytes += frame->frame_length;
    return true;
}

INLINE struct delivery enqueue(struct vhost_queue *queue, enum layout layout,
                               struct packet *const *frames, unsigned count)
{
    const uint16_t start = queue->position;
    struct delivery done = {0};

    while (done.count < count && queue_poll(queue, layout, count - done.count) &&
           queue_has_buffer(queue, layout)) {
        unsigned step = enqueue_run(queue, layout, frames + done.count, count - done.count);

        if (UNLIKELY(step == 0)) {
            if (!enqueue_one(queue, layout, frames[done.count]))
                break;
            done.may_have_chains = true;
            step = 1;
        }
        done.count += step;
    }
    queue_publish(queue, layout, start);
    return done;
}

OUT_OF_LINE struct delivery split_enqueue(struct vhost_queue *queue, struct packet *const *frames,
                                          unsigned count)
{
    return enqueue(queue, SPLIT, frames, count);
}

OUT_OF_LINE struct delivery packed_enqueue(struct vhost_queue *queue, struct packet *const *frames,
                                           unsigned count)
{
    return enqueue(queue, PACKED, frames, count);
}

struct delivery enqueue_burst(struct vhost_queue *queue, struct packet *const *frames,
                              unsigned count)
{
    return queue->packed ? packed_enqueue(queue, frames, count)
                         : split_enqueue(queue, frames, count);
}

unsigned vhost_enqueue(struct vhost_queue *queue, struct packet *const *frames, unsigned count)
{
    unsigned done = enqueue_burst(queue, frames, smaller(count, VHOST_BURST)).count;

    queue_settle(queue);
    return done;
}
