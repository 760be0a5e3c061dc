/* SPDX-License-Identifier: BSD-3-Clause */
/* Our own data path as the back end. */
#include "backend.h"
#include "fail.h"
#include "vhost_burst.h"

/* Enough for a burst of the largest frames. Buffers that are never used take no memory. */
#define POOL_PACKETS 2048

static struct vhost_device *device;
static struct vhost_link loop;
static struct pool *pool;
static struct pool_cache cache;

static bool start_queue(const struct guest *guest, unsigned index)
{
    const struct guest_queue *ring = &guest->queues[index];
    struct vhost_queue *queue = vhost_device_queue(device, index);
    const struct vhost_ring_addresses addresses = {
        .descriptors = (uintptr_t)ring->descriptors,
        .driver_area = (uintptr_t)ring->driver_area,
        .device_area = (uintptr_t)ring->device_area,
    };

    vhost_queue_set_call(queue, ring->call_fd);
    return vhost_queue_set_size(queue, RING_SIZE) && vhost_queue_set_addresses(queue, &addresses) &&
           vhost_queue_set_base(queue, guest_ring_base(guest)) && vhost_queue_start(queue);
}

static void own_open(const struct guest *guest)
{
    const struct guest_region region = {
        .guest_address = guest->physical_base,
        .user_address = (uintptr_t)guest->memory,
        .size = guest->size,
        .host = guest->memory,
    };
    struct guest_memory memory = {0};
    const char *problem = guest_memory_add(&memory, &region);

    if (problem)
        fail("%s", problem);
    device = vhost_device_create(1);
    pool = pool_create(POOL_PACKETS);
    if (!device || !pool)
        fail("out of memory");
    pool_cache_init(&cache, pool);
    if (!vhost_device_set_features(device, guest->features) ||
        !vhost_device_set_memory(device, &memory) || !start_queue(guest, GUEST_RX) ||
        !start_queue(guest, GUEST_TX))
        fail("the device did not start: %s", vhost_device_fault(device));
    loop.from = vhost_device_queue(device, GUEST_TX);
    loop.to = vhost_device_queue(device, GUEST_RX);
}

static void own_forward(void)
{
    vhost_forward(&loop, &cache);
}

static const char *own_fault(void)
{
    return vhost_device_fault(device);
}

static const char *own_note(void)
{
    return NULL;
}

static void own_close(void)
{
    pool_cache_drain(&cache);
    if (pool_available(pool) != POOL_PACKETS)
        fail("%u of %d pool buffers came back", pool_available(pool), POOL_PACKETS);
    pool_destroy(pool);
    vhost_device_destroy(device);
}

const struct backend own_backend = {own_open, own_forward, own_fault, own_note, own_close};
