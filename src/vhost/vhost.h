/* SPDX-License-Identifier: BSD-3-Clause */
/* Setting up a virtio-net device and its virtqueues. Packets move through vhost_burst.h.
 *
 * The library takes no lock, maps nothing and owns no file descriptor. Make the calls of this
 * header while no burst runs on the device, most simply from the polling thread. Bursts on
 * different queues may run in different threads.
 *
 * A call that returns false has broken the device: see vhost_device_fault(). */
#ifndef VHOST_H
#define VHOST_H

#include <linux/virtio_config.h>
#include <linux/virtio_net.h>
#include <linux/virtio_ring.h>
#include <stdbool.h>
#include <stdint.h>

#include "guest_memory.h"

#define VHOST_MAX_QUEUE_PAIRS 16
#define VHOST_MAX_QUEUE_SIZE 32768
#define VHOST_LOG_PAGE_SIZE 4096

#define VHOST_FEATURE(bit) (UINT64_C(1) << (bit))
#define VHOST_LOG_ALL_BIT 26

/* Every feature that the data path implements. */
#define VHOST_SUPPORTED_FEATURES                                                                   \
    (VHOST_FEATURE(VIRTIO_NET_F_CSUM) | VHOST_FEATURE(VIRTIO_NET_F_MRG_RXBUF) |                    \
     VHOST_FEATURE(VIRTIO_NET_F_MQ) | VHOST_FEATURE(VHOST_LOG_ALL_BIT) |                           \
     VHOST_FEATURE(VIRTIO_F_ANY_LAYOUT) | VHOST_FEATURE(VIRTIO_RING_F_INDIRECT_DESC) |             \
     VHOST_FEATURE(VIRTIO_RING_F_EVENT_IDX) | VHOST_FEATURE(VIRTIO_F_VERSION_1) |                  \
     VHOST_FEATURE(VIRTIO_F_RING_PACKED) | VHOST_FEATURE(VIRTIO_F_IN_ORDER))

/* Queue numbers, named from the guest's side: we enqueue to RX and dequeue from TX. */
#define VHOST_RX_QUEUE(pair) (2 * (pair))
#define VHOST_TX_QUEUE(pair) (2 * (pair) + 1)

struct vhost_device;
struct vhost_queue;

struct vhost_ring_addresses {
    uint64_t descriptors; /* these three are virtual addresses of the front end */
    uint64_t driver_area; /* split: the available ring */
    uint64_t device_area; /* split: the used ring */
    uint64_t log_address; /* guest-physical address of the device area, if log_writes */
    bool log_writes;      /* VHOST_VRING_F_LOG: mark writes to the ring itself as dirty */
};

/* Returns NULL if queue_pairs is not 1 to VHOST_MAX_QUEUE_PAIRS, or memory is short. */
struct vhost_device *vhost_device_create(unsigned queue_pairs);
void vhost_device_destroy(struct vhost_device *device);

/* Back to the state after creation, but for the counters. Touches no guest memory. */
void vhost_device_reset(struct vhost_device *device);

/* While a queue runs, only VHOST_LOG_ALL_BIT may change. */
bool vhost_device_set_features(struct vhost_device *device, uint64_t features);

/* Copies the table and finds the running rings in it. Whatever the result, the old mappings are
 * not touched again, from the moment of the call. */
bool vhost_device_set_memory(struct vhost_device *device, const struct guest_memory *memory);

/* The dirty log has one bit for each VHOST_LOG_PAGE_SIZE bytes of guest-physical memory, and is
 * written while VHOST_LOG_ALL_BIT is set. NULL removes it. */
void vhost_device_set_log(struct vhost_device *device, uint8_t *bitmap, uint64_t bytes);

/* Breaks the device: until it is reset, its bursts move nothing. The first reason is kept.
 * Touches no guest memory, so it may follow a longjmp out of a burst. Always returns false. */
bool vhost_device_break(struct vhost_device *device, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

/* Why the device is broken, in one line, or NULL if it is sound. */
const char *vhost_device_fault(const struct vhost_device *device);

/* NULL if there is no such queue. The pointer is valid for the life of the device. */
struct vhost_queue *vhost_device_queue(struct vhost_device *device, unsigned index);

/* Size and base can be set only on a stopped queue; addresses also on a running one. */
bool vhost_queue_set_size(struct vhost_queue *queue, uint32_t size);
bool vhost_queue_set_addresses(struct vhost_queue *queue, const struct vhost_ring_addresses *ring);

/* The base is the position in the ring, as vhost-user encodes it. Split: the next available index;
 * on start, used->idx overrules it, as it must after a reconnect. Packed: index and wrap counter
 * (bit 15); the upper half is ignored when set, and repeats the lower half when read. */
bool vhost_queue_set_base(struct vhost_queue *queue, uint32_t base);
uint32_t vhost_queue_base(const struct vhost_queue *queue);

/* The eventfd that interrupts the guest, or -1. It should be non-blocking. Bursts and
 * vhost_queue_stop() write to it, so replace it before closing it. */
void vhost_queue_set_call(struct vhost_queue *queue, int fd);

/* Whether memory, size and addresses are all set, so that the queue can start. */
bool vhost_queue_is_configured(const struct vhost_queue *queue);
bool vhost_queue_is_running(const struct vhost_queue *queue);

/* Checks and maps the ring, and turns kicks off. Starting a running queue does nothing. */
bool vhost_queue_start(struct vhost_queue *queue);

/* No buffer is ever held between bursts, so this only unmaps the ring; it touches no guest memory.
 * The base is kept. A stopped queue's bursts move nothing. */
void vhost_queue_stop(struct vhost_queue *queue);

/* Asks the guest to kick when it adds buffers. Returns true if it is now safe to sleep on the kick
 * descriptor, false if buffers are already waiting. */
bool vhost_queue_enable_kicks(struct vhost_queue *queue);
void vhost_queue_disable_kicks(struct vhost_queue *queue);

#endif
