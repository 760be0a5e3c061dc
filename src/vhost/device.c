/* SPDX-License-Identifier: BSD-3-Clause */
/* Setting up devices and queues, and finding their rings in guest memory. */
#include "notify.h"
#include "queue.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool has_feature(const struct vhost_device *device, unsigned bit)
{
    return device->features & VHOST_FEATURE(bit);
}

/* Works out once what bursts would otherwise ask of the features again and again. */
static void apply_features(struct vhost_device *device)
{
    bool mergeable = has_feature(device, VIRTIO_NET_F_MRG_RXBUF);
    bool full_header = mergeable || has_feature(device, VIRTIO_F_VERSION_1);

    for (unsigned i = 0; i < device->queue_count; i++) {
        struct vhost_queue *queue = &device->queues[i];

        queue->packed = has_feature(device, VIRTIO_F_RING_PACKED);
        queue->in_order = has_feature(device, VIRTIO_F_IN_ORDER);
        queue->mergeable = mergeable;
        queue->indirect = has_feature(device, VIRTIO_RING_F_INDIRECT_DESC);
        queue->event_index = has_feature(device, VIRTIO_RING_F_EVENT_IDX);
        queue->checksums = has_feature(device, VIRTIO_NET_F_CSUM);
        queue->logging = has_feature(device, VHOST_LOG_ALL_BIT) && device->log;
        queue->header_size = full_header ? NET_HEADER_SIZE : sizeof(struct virtio_net_hdr);
        queue->runs_allowed = full_header && !queue->logging;
    }
}

struct vhost_device *vhost_device_create(unsigned queue_pairs)
{
    if (queue_pairs == 0 || queue_pairs > VHOST_MAX_QUEUE_PAIRS)
        return NULL;

    unsigned queue_count = 2 * queue_pairs;
    size_t size = sizeof(struct vhost_device) + queue_count * sizeof(struct vhost_queue);
    struct vhost_device *device = aligned_alloc(CACHE_LINE, size);
    if (!device)
        return NULL;
    memset(device, 0, size);
    device->queue_count = queue_count;
    vhost_device_reset(device);
    return device;
}

void vhost_device_destroy(struct vhost_device *device)
{
    free(device);
}

void vhost_device_reset(struct vhost_device *device)
{
    for (unsigned i = 0; i < device->queue_count; i++) {
        struct vhost_counters counters = device->queues[i].counters;

        device->queues[i] = (struct vhost_queue){
            .device = device,
            .index = i,
            .call_fd = -1,
            .counters = counters,
        };
    }
    device->features = 0;
    device->memory.count = 0;
    vhost_device_set_log(device, NULL, 0);
    atomic_store(&device->fault_written, false);
    atomic_store(&device->broken, false);
}

bool vhost_device_set_features(struct vhost_device *device, uint64_t features)
{
    uint64_t unknown = features & ~VHOST_SUPPORTED_FEATURES;
    uint64_t changed = (features ^ device->features) & ~VHOST_FEATURE(VHOST_LOG_ALL_BIT);

    if (unknown)
        return vhost_device_break(device, "features %#" PRIx64 " were not offered", unknown);
    for (unsigned i = 0; changed && i < device->queue_count; i++)
        if (device->queues[i].running)
            return queue_break(&device->queues[i], "features %#" PRIx64 " changed while it runs",
                               changed);
    device->features = features;
    apply_features(device);
    return true;
}

void vhost_device_set_log(struct vhost_device *device, uint8_t *bitmap, uint64_t bytes)
{
    device->log = bitmap;
    device->log_bytes = bytes;
    apply_features(device);
}

static void *map_area(struct vhost_queue *queue, const char *name, uint64_t address, size_t size,
                      size_t alignment)
{
    void *area = guest_memory_map_user(&queue->device->memory, address, size);

    if (!area) {
        queue_break(queue, "the %s at %#" PRIx64 " is not within one memory region", name, address);
    } else if ((uintptr_t)area % alignment != 0) {
        queue_break(queue, "the %s at %#" PRIx64 " is not aligned to %zu bytes", name, address,
                    alignment);
        return NULL;
    }
    return area;
}

static void map_split_areas(struct vhost_queue *queue)
{
    size_t event = queue->event_index ? sizeof(uint16_t) : 0;
    size_t available = sizeof(struct vring_avail) + queue->size * sizeof(uint16_t) + event;
    size_t used = sizeof(struct vring_used) + queue->size * sizeof(struct vring_used_elem) + event;

    queue->available = map_area(queue, "available ring", queue->addresses.driver_area, available,
                                VRING_AVAIL_ALIGN_SIZE);
    queue->used =
        map_area(queue, "used ring", queue->addresses.device_area, used, VRING_USED_ALIGN_SIZE);
}

static void map_packed_areas(struct vhost_queue *queue)
{
    size_t size = sizeof(struct vring_packed_desc_event);

    queue->driver_event =
        map_area(queue, "driver event area", queue->addresses.driver_area, size, size);
    queue->device_event =
        map_area(queue, "device event area", queue->addresses.device_area, size, size);
}

/* The queue runs afterwards if, and only if, all of its ring was found. */
static bool map_ring(struct vhost_queue *queue)
{
    queue->window = (struct guest_region){0};
    queue->descriptors = map_area(queue, "descriptor table", queue->addresses.descriptors,
                                  queue->size * sizeof(struct descriptor), VRING_DESC_ALIGN_SIZE);
    /* We write a packed ring's descriptors, and the front end gives no log address for them. */
    queue->descriptors_log_address =
        guest_memory_address_of(&queue->device->memory, queue->descriptors);
    if (queue->packed)
        map_packed_areas(queue);
    else
        map_split_areas(queue);
    queue->running = queue->descriptors && queue->available && queue->used;
    return queue->running;
}

bool vhost_device_set_memory(struct vhost_device *device, const struct guest_memory *memory)
{
    bool mapped = true;

    device->memory = *memory;
    for (unsigned i = 0; i < device->queue_count; i++)
        if (device->queues[i].running && !map_ring(&device->queues[i]))
            mapped = false;
    return mapped;
}

struct vhost_queue *vhost_device_queue(struct vhost_device *device, unsigned index)
{
    return index < device->queue_count ? &device->queues[index] : NULL;
}

bool vhost_queue_set_size(struct vhost_queue *queue, uint32_t size)
{
    if (size == 0 || size > VHOST_MAX_QUEUE_SIZE)
        return queue_break(queue, "size %u is not from 1 to %d", size, VHOST_MAX_QUEUE_SIZE);
    if (queue->running && size != queue->size)
        return queue_break(queue, "the size changed while it runs");
    queue->size = size;
    return true;
}

bool vhost_queue_set_addresses(struct vhost_queue *queue, const struct vhost_ring_addresses *ring)
{
    queue->addresses = *ring;
    queue->has_addresses = true;
    return !queue->running || map_ring(queue);
}

bool vhost_queue_set_base(struct vhost_queue *queue, uint32_t base)
{
    if (queue->running)
        return queue_break(queue, "the base was set while it runs");
    queue->position = (uint16_t)base;
    return true;
}

uint32_t vhost_queue_base(const struct vhost_queue *queue)
{
    uint32_t position = queue->position;

    return queue->packed ? position << 16 | position : position;
}

void vhost_queue_set_call(struct vhost_queue *queue, int fd)
{
    queue->call_fd = fd;
}

bool vhost_queue_is_configured(const struct vhost_queue *queue)
{
    return queue->device->memory.count > 0 && queue->size > 0 && queue->has_addresses;
}

bool vhost_queue_is_running(const struct vhost_queue *queue)
{
    return queue->running;
}

bool vhost_queue_start(struct vhost_queue *queue)
{
    unsigned index = queue->position & ~PACKED_WRAP_BIT;

    if (atomic_load(&queue->device->broken))
        return false;
    if (queue->running)
        return true;
    if (!vhost_queue_is_configured(queue))
        return queue_break(queue, "it was started without memory, size or addresses");
    if (queue->packed && index >= queue->size)
        return queue_break(queue, "base %u is past a ring of %u", index, queue->size);
    if (!queue->packed && (queue->size & (queue->size - 1)) != 0)
        return queue_break(queue, "size %u of a split ring is not a power of two", queue->size);
    if (!map_ring(queue))
        return false;
    if (!queue->packed)
        queue->position = queue->available_end = SHARED_LOAD(&queue->used->idx);
    vhost_queue_disable_kicks(queue);
    return queue_is_usable(queue);
}

void vhost_queue_stop(struct vhost_queue *queue)
{
    /* One interrupt too many is harmless, and asking would mean reading the ring. */
    if (queue->unsignalled > 0 && queue_is_usable(queue))
        interrupt_guest(queue);
    queue->unsignalled = 0;
    queue->running = false;
}

struct vhost_counters vhost_queue_counters(const struct vhost_queue *queue)
{
    return queue->counters;
}
