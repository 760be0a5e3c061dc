/* SPDX-License-Identifier: BSD-3-Clause */
/* Copying frames out of a guest's transmit queue. */
#include "checksum.h"
#include "look_ahead.h"
#include "notify.h"
#include "packet_copy.h"
#include "transfer.h"
#include "virtqueue.h"

/* Keeps our own bookkeeping ahead of the accesses to guest memory that follow. */
INLINE void note_taken(unsigned *taken, unsigned count)
{
    *taken += count;
    atomic_signal_fence(memory_order_seq_cst);
}

/* How many buffers, from the first, ask for no checksum. Without the feature there is nothing in
 * a header for us, and its cache line is never fetched. */
OUT_OF_LINE unsigned count_finished(const struct run *run, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (SHARED_LOAD(run->payloads[i] - NET_HEADER_SIZE) & VIRTIO_NET_HDR_F_NEEDS_CSUM)
            return i;
    return count;
}

/* Dequeues the simple buffers at the head of the ring. Returns false if there are none. */
INLINE bool dequeue_run(struct vhost_queue *queue, enum layout layout, struct pool_cache *cache,
                        struct packet **frames, unsigned most, unsigned *taken)
{
    struct run run;
    unsigned count = queue_take_run(queue, layout, FROM_GUEST, NULL, &run, most);
    uint32_t bytes = 0;

    if (queue->checksums)
        count = smaller(count, count_finished(&run, count));
    if (UNLIKELY(count == 0 || !pool_stock(cache, count)))
        return false;

    look_ahead(queue, &run, count);
    /* The buffers stay in the cache until they are full, so a fault in the copy loses none. */
    struct packet *const *buffers = pool_peek(cache, count);
    for (size_t i = 0; i < count; i++) {
        struct packet *frame = buffers[i];
        uint32_t length = run.used[i].len - NET_HEADER_SIZE;

        frames[i] = frame;
        frame->next = NULL;
        frame->length = length;
        frame->frame_length = length;
        packet_copy(frame->data, run.payloads[i], length);
        bytes += length;
    }
    atomic_signal_fence(memory_order_seq_cst);
    pool_take_peeked(cache, count);
    note_taken(taken, count);
    queue_use_run(queue, layout, FROM_GUEST, &run, count);
    queue->counters.packets += count;
    queue->counters.bytes += bytes;
    return true;
}

/* A chain of segments for `length` bytes, or NULL if the pool is short. */
INLINE struct packet *allocate_frame(struct pool_cache *cache, uint32_t length)
{
    struct packet *segments[VHOST_MAX_FRAME / PACKET_DATA_SIZE + 1];
    size_t count = (length + PACKET_DATA_SIZE - 1) / PACKET_DATA_SIZE;
    struct packet *frame = NULL;

    if (!pool_get(cache, segments, count))
        return NULL;
    while (count-- > 0) {
        struct packet *segment = segments[count];

        segment->next = frame;
        segment->length = smaller(length - count * PACKET_DATA_SIZE, PACKET_DATA_SIZE);
        segment->frame_length = length;
        frame = segment;
    }
    return frame;
}

INLINE void read_frame(struct cursor *cursor, struct packet *frame)
{
    for (struct packet *segment = frame; segment; segment = segment->next) {
        for (uint32_t done = 0, length; done < segment->length; done += length) {
            length = segment->length - done;
            const uint8_t *source = cursor_take(cursor, &length);

            packet_copy(segment->data + done, source, length);
        }
    }
}

/* Copies a gathered buffer into a new frame. Returns false if it has to stay in the ring. */
INLINE bool receive_frame(struct vhost_queue *queue, struct pool_cache *cache,
                          const struct gather *gather, struct packet **frame, unsigned *taken)
{
    struct cursor cursor = {gather->pieces, 0};
    struct virtio_net_hdr_v1 header = {0};
    uint32_t length = gather->bytes - queue->header_size;

    cursor_move_header(&cursor, &header, queue->header_size, FROM_GUEST);
    bool unfinished = queue->checksums && (header.flags & VIRTIO_NET_HDR_F_NEEDS_CSUM);
    if (unfinished && header.csum_start + header.csum_offset + sizeof(uint16_t) > length)
        return queue_break(queue, "a checksum at %u + %u is past the end of a frame of %u bytes",
                           header.csum_start, header.csum_offset, length);
    *frame = allocate_frame(cache, length);
    if (!*frame)
        return false;
    note_taken(taken, 1);
    read_frame(&cursor, *frame);
    if (unfinished)
        checksum_finish(*frame, header.csum_start, header.csum_offset);
    queue->counters.packets++;
    queue->counters.bytes += length;
    return true;
}

/* The general path. Returns whether the burst can go on. */
OUT_OF_LINE bool dequeue_one(struct vhost_queue *queue, enum layout layout,
                             struct pool_cache *cache, struct packet **frame, unsigned *taken)
{
    struct gather gather;
    struct buffer buffer = {0};

    gather_init(&gather);
    if (queue_gather(queue, layout, FROM_GUEST, 0, 0, &gather, &buffer) != WALK_FOUND)
        return false;

    bool too_long = buffer.length - queue->header_size > VHOST_MAX_FRAME;
    if (too_long)
        queue->counters.drops++;
    else if (!receive_frame(queue, cache, &gather, frame, taken))
        return false;
    queue_use(queue, layout, FROM_GUEST, &buffer, 1);
    /* A drop ends the burst, or a stream of them could keep it going for ever. */
    return !too_long;
}

INLINE void dequeue(struct vhost_queue *queue, enum layout layout, struct pool_cache *cache,
                    struct packet **frames, unsigned most, unsigned *taken)
{
    const uint16_t start = queue->position;

    while (*taken < most && queue_poll(queue, layout, most - *taken) &&
           queue_has_buffer(queue, layout)) {
        struct packet **rest = frames + *taken;

        if (UNLIKELY(!dequeue_run(queue, layout, cache, rest, most - *taken, taken)) &&
            !dequeue_one(queue, layout, cache, rest, taken))
            break;
    }
    queue_publish(queue, layout, start);
}

OUT_OF_LINE void split_dequeue(struct vhost_queue *queue, struct pool_cache *cache,
                               struct packet **frames, unsigned most, unsigned *taken)
{
    dequeue(queue, SPLIT, cache, frames, most, taken);
}

OUT_OF_LINE void packed_dequeue(struct vhost_queue *queue, struct pool_cache *cache,
                                struct packet **frames, unsigned most, unsigned *taken)
{
    dequeue(queue, PACKED, cache, frames, most, taken);
}

void dequeue_burst(struct vhost_queue *queue, struct pool_cache *cache, struct packet **frames,
                   unsigned most, unsigned *taken)
{
    if (queue->packed)
        packed_dequeue(queue, cache, frames, most, taken);
    else
        split_dequeue(queue, cache, frames, most, taken);
}

unsigned vhost_dequeue(struct vhost_queue *queue, struct pool_cache *cache, struct packet **frames,
                       unsigned count)
{
    unsigned taken = 0;

    dequeue_burst(queue, cache, frames, smaller(count, VHOST_BURST), &taken);
    queue_settle(queue);
    return taken;
}
