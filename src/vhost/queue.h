/* SPDX-License-Identifier: BSD-3-Clause */
/* The state of a device and its queues, private to the library. */
#ifndef VHOST_QUEUE_H
#define VHOST_QUEUE_H

#include "vhost_burst.h"

#include <stdatomic.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rings are read without byte swaps");

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* OUT_OF_LINE marks code that a given burst seldom runs. It is not `cold`, which would optimise
 * for size: for some traffic, such as jumbo frames, this is the code that matters. */
#define INLINE static inline __attribute__((always_inline))
#ifdef VHOST_INLINE_COLD_PATHS
#define OUT_OF_LINE INLINE
#else
#define OUT_OF_LINE static __attribute__((noinline, unused))
#endif

/* The guest can write its memory at any time, so a field is read once and only the copy is used. */
#define SHARED_LOAD(pointer) __atomic_load_n(pointer, __ATOMIC_RELAXED)
#define SHARED_ACQUIRE(pointer) __atomic_load_n(pointer, __ATOMIC_ACQUIRE)
#define SHARED_STORE(pointer, value) __atomic_store_n(pointer, value, __ATOMIC_RELAXED)
#define SHARED_RELEASE(pointer, value) __atomic_store_n(pointer, value, __ATOMIC_RELEASE)

#define NET_HEADER_SIZE ((uint32_t)sizeof(struct virtio_net_hdr_mrg_rxbuf))
#define PACKED_WRAP_BIT 0x8000

enum direction {
    FROM_GUEST,
    TO_GUEST,
};

enum layout {
    SPLIT,
    PACKED,
};

/* A descriptor of either layout as two words, each of which is read or written in one piece. */
struct descriptor {
    uint64_t address;
    uint64_t rest; /* the length, then flags and next (split), or id and flags (packed) */
};

/* One of the guest's buffers, to see how soon they come round again. See look_ahead.h. */
struct buffer_watch {
    const uint8_t *payload;
    uint32_t bytes_since;
    bool is_far; /* the last one that was watched did not come soon */
};

struct vhost_queue {
    _Alignas(CACHE_LINE) struct vhost_device *device;
    struct descriptor *descriptors;
    union {
        struct vring_avail *available;
        struct vring_packed_desc_event *driver_event;
    };
    union {
        struct vring_used *used;
        struct vring_packed_desc_event *device_event;
    };
    struct guest_region window; /* the region of the last buffer, and most likely of the next */
    uint32_t size;
    /* Buffers are used as soon as they are taken, so one position serves for both. */
    uint16_t position;
    uint16_t available_end; /* split: available->idx as last read */
    uint64_t unsignalled;   /* ring entries used since an interrupt was last sent or ruled out */
    uint32_t header_size;
    int call_fd;
    bool running;

    /* What the negotiated features come to. */
    bool packed;
    bool in_order;
    bool mergeable;
    bool indirect;
    bool event_index;
    bool checksums;
    bool logging;
    bool runs_allowed; /* simple buffers can skip the general path */

    struct vhost_counters counters;
    struct buffer_watch watch;
    unsigned index;
    bool has_addresses;
    struct vhost_ring_addresses addresses;
    uint64_t descriptors_log_address;
};

struct vhost_device {
    atomic_bool broken;
    atomic_bool fault_written;
    uint64_t features;
    uint8_t *log;
    uint64_t log_bytes;
    struct guest_memory memory;
    char fault[200];
    unsigned queue_count;
    struct vhost_queue queues[];
};

/* vhost_device_break(), with the queue's number before the reason. */
bool queue_break(struct vhost_queue *queue, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

INLINE bool queue_is_usable(const struct vhost_queue *queue)
{
    return queue->running && !atomic_load_explicit(&queue->device->broken, memory_order_relaxed);
}

INLINE uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

#endif
