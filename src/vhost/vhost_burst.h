/* SPDX-License-Identifier: BSD-3-Clause */
/* Moving packets through virtqueues. These calls never allocate or lock, and their only system
 * call is the interrupt, when the guest has asked for one. */
#ifndef VHOST_BURST_H
#define VHOST_BURST_H

#include "pool.h"
#include "vhost.h"

/* One call moves at most this many frames. */
#define VHOST_BURST 32
/* The largest frame that virtio-net allows, without the net header. */
#define VHOST_MAX_FRAME 65550

struct vhost_counters {
    uint64_t packets;
    uint64_t bytes; /* without net headers */
    uint64_t drops;
};

/* Copies up to `count` frames from a TX queue into pool buffers, and returns how many. The caller
 * frees them with pool_put_frames(). Frames stay in the ring while the pool is empty. A frame
 * above VHOST_MAX_FRAME is dropped and counted. */
unsigned vhost_dequeue(struct vhost_queue *queue, struct pool_cache *cache, struct packet **frames,
                       unsigned count);

/* Copies frames into an RX queue until it is full, and returns how many it is done with. They
 * still belong to the caller. A frame that can never fit the guest's buffers is dropped and
 * counted, and is among those done with. */
unsigned vhost_enqueue(struct vhost_queue *queue, struct packet *const *frames, unsigned count);

/* Totals since the device was created. Read them in the thread that polls the queue. */
struct vhost_counters vhost_queue_counters(const struct vhost_queue *queue);

/* A burst crosses the pool in steps of about this many bytes. The same few buffers then serve
 * every step, and are still in the first-level cache when they are read and written again. */
#define VHOST_STEP_BYTES 8192

/* How often a burst of frames like these must be halved to make a step. */
static inline unsigned vhost_halvings(uint64_t frames, uint64_t bytes)
{
    unsigned halvings = 0;

    for (unsigned step = VHOST_BURST; step > 1 && step * bytes > frames * VHOST_STEP_BYTES;
         step /= 2)
        halvings++;
    return halvings;
}

/* One direction of a switch port. Set `from` and `to`, and zero the rest. */
struct vhost_link {
    struct vhost_queue *from; /* a TX queue */
    struct vhost_queue *to;   /* an RX queue, of the same device or another */
    unsigned held;            /* frames that `to` had no room for */
    unsigned halvings;        /* of the burst, into steps that fit the cache */
    struct packet *frames[VHOST_BURST];
};

/* Dequeues a burst into pool buffers, enqueues it and frees it. What does not fit is held for the
 * next call, and nothing more is dequeued until it has gone, so a full queue loses nothing.
 * Returns how many frames left the link. Call it until it returns 0 before sleeping: only then is
 * every interrupt that is due certain to have been sent. */
unsigned vhost_forward(struct vhost_link *link, struct pool_cache *cache);

/* Frees the held frames, counts them as drops of `to`, and returns how many there were. */
unsigned vhost_link_discard(struct vhost_link *link, struct pool_cache *cache);

#endif
