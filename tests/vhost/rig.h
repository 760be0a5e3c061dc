/* SPDX-License-Identifier: BSD-3-Clause */
/* A running device of two queue pairs, and a guest that sends and receives patterned frames. */
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "check.h"
#include "driver_ring.h"
#include "vhost_burst.h"

#define MODERN VHOST_FEATURE(VIRTIO_F_VERSION_1)
#define PACKED VHOST_FEATURE(VIRTIO_F_RING_PACKED)
#define MERGEABLE VHOST_FEATURE(VIRTIO_NET_F_MRG_RXBUF)
#define IN_ORDER VHOST_FEATURE(VIRTIO_F_IN_ORDER)
#define INDIRECT VHOST_FEATURE(VIRTIO_RING_F_INDIRECT_DESC)
#define EVENT_INDEX VHOST_FEATURE(VIRTIO_RING_F_EVENT_IDX)
#define CHECKSUMS VHOST_FEATURE(VIRTIO_NET_F_CSUM)
#define LOG_ALL VHOST_FEATURE(VHOST_LOG_ALL_BIT)

#define RX VHOST_RX_QUEUE(0)
#define TX VHOST_TX_QUEUE(0)
#define QUEUE_COUNT 4
#define POOL_PACKETS 1200
#define HEADER 12

struct rig {
    uint64_t features;
    uint32_t header_size;
    struct guest_memory memory;
    uint64_t next_buffer; /* where the guest allocates next; it goes round the low regions */
    struct driver_ring rings[QUEUE_COUNT];
    int calls[QUEUE_COUNT];
    struct vhost_device *device;
    struct vhost_queue *queues[QUEUE_COUNT];
    struct vhost_link link; /* from TX to RX */
    struct pool *pool;
    struct pool_cache cache;
};

/* How a buffer is cut into descriptors: `cuts` of these lengths, then one for the rest. The last
 * `in_table` of them go into an indirect table. */
struct shape {
    unsigned cuts;
    uint32_t lengths[CHAIN_LIMIT - 1];
    unsigned in_table;
};

#define WHOLE ((struct shape){0})

/* MODERN, with or without PACKED: the layout that the running group of tests is for. */
extern uint64_t layout;

#define run_on_both_layouts(tests)                                                                 \
    ((layout = MODERN, cmocka_run_group_tests_name("split", tests, NULL, NULL)) ||                 \
     (layout = MODERN | PACKED, cmocka_run_group_tests_name("packed", tests, NULL, NULL)))

struct rig *rig_open(uint64_t features, uint32_t ring_size);

/* Checks that the device is sound, and that every pool buffer has come back. */
void rig_close(struct rig *rig);

/* Checks that the device is broken for a reason that holds this text, and moves nothing more; that
 * it works again after a reset; and closes it. */
void rig_close_broken(struct rig *rig, const char *reason);

struct vhost_ring_addresses rig_ring_addresses(const struct rig *rig, unsigned queue);

/* How many interrupts a queue has sent since the last call. */
uint64_t rig_interrupts(const struct rig *rig, unsigned queue);

/* A frame's bytes follow from its `tag`. */
const uint8_t *frame_bytes(uint32_t tag);

void guest_send(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length, struct shape shape);

/* Sends bytes that start with their own net header. */
void guest_send_raw(struct rig *rig, unsigned queue, const void *bytes, uint32_t length,
                    struct shape shape);

/* Offers a receive buffer. Its capacity includes the net header. */
void guest_offer(struct rig *rig, unsigned queue, uint32_t capacity, struct shape shape);

/* Takes back used transmit buffers, and returns how many. */
unsigned guest_reclaim(struct rig *rig, unsigned queue);

/* Checks the next frame, and that no byte round it has changed. Returns how many buffers it took:
 * none if it has not come. */
unsigned guest_receive(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length);

/* Enqueues one frame in segments of this size, and returns what vhost_enqueue() does. */
unsigned host_send(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length,
                   uint32_t segment_size);

/* Dequeues one frame, and checks that it has these bytes. */
void host_receive(struct rig *rig, unsigned queue, const uint8_t *bytes, uint32_t length);

/* Dequeues and frees a burst, and returns how many frames it had. */
unsigned host_drain(struct rig *rig, unsigned queue);

/* Sends a frame from TX to RX of a rig whose rings are empty, and checks it. */
void loop_one_frame(struct rig *rig, uint32_t tag, uint32_t length);

#endif
