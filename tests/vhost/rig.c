/* SPDX-License-Identifier: BSD-3-Clause */
/* Setting up the device under test, and the host's side of its traffic. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define RING_SPACE (REGION_SIZE / QUEUE_COUNT)

uint64_t layout;

struct vhost_ring_addresses rig_ring_addresses(const struct rig *rig, unsigned queue)
{
    const struct driver_ring *ring = &rig->rings[queue];

    return (struct vhost_ring_addresses){
        .descriptors = USER_ADDRESS(ring->descriptors),
        .driver_area = USER_ADDRESS(ring->driver_area),
        .device_area = USER_ADDRESS(ring->device_area),
        .log_address = ring->device_area,
        .log_writes = true,
    };
}

static void connect_guest(struct rig *rig, uint32_t ring_size)
{
    memory_create(&rig->memory);
    rig->next_buffer = LOW_REGION;
    assert_true(vhost_device_set_features(rig->device, rig->features));
    assert_true(vhost_device_set_memory(rig->device, &rig->memory));
    for (unsigned i = 0; i < QUEUE_COUNT; i++) {
        struct vhost_queue *queue = rig->queues[i];

        ring_create(&rig->rings[i], &rig->memory, RING_REGION + i * RING_SPACE, ring_size,
                    rig->features);
        const struct vhost_ring_addresses addresses = rig_ring_addresses(rig, i);
        rig->calls[i] = eventfd(0, EFD_NONBLOCK);
        vhost_queue_set_call(queue, rig->calls[i]);
        assert_true(vhost_queue_set_size(queue, ring_size));
        assert_true(vhost_queue_set_addresses(queue, &addresses));
        assert_true(vhost_queue_set_base(queue, rig->features & PACKED ? 0x8000 : 0));
        assert_true(vhost_queue_start(queue));
    }
}

static void disconnect_guest(struct rig *rig)
{
    memory_destroy(&rig->memory);
    vhost_link_discard(&rig->link, &rig->cache);
    vhost_device_reset(rig->device);
    for (unsigned i = 0; i < QUEUE_COUNT; i++) {
        ring_free(&rig->rings[i]);
        close(rig->calls[i]);
    }
}

struct rig *rig_open(uint64_t features, uint32_t ring_size)
{
    struct rig *rig = aligned_alloc(CACHE_LINE, sizeof(*rig));

    assert_non_null(rig);
    *rig = (struct rig){
        .features = features,
        .header_size = features & (MODERN | MERGEABLE) ? HEADER : sizeof(struct virtio_net_hdr),
        .device = vhost_device_create(QUEUE_COUNT / 2),
        .pool = pool_create(POOL_PACKETS),
    };
    assert_true(rig->device && rig->pool);
    pool_cache_init(&rig->cache, rig->pool);
    for (unsigned i = 0; i < QUEUE_COUNT; i++)
        rig->queues[i] = vhost_device_queue(rig->device, i);
    rig->link = (struct vhost_link){.from = rig->queues[TX], .to = rig->queues[RX]};
    connect_guest(rig, ring_size);
    return rig;
}

void rig_close(struct rig *rig)
{
    if (vhost_device_fault(rig->device))
        fail_msg("the device broke: %s", vhost_device_fault(rig->device));
    disconnect_guest(rig);
    pool_cache_drain(&rig->cache);
    assert_int_equal(pool_available(rig->pool), POOL_PACKETS);
    pool_destroy(rig->pool);
    vhost_device_destroy(rig->device);
    free(rig);
}

void rig_close_broken(struct rig *rig, const char *reason)
{
    const char *fault = vhost_device_fault(rig->device);

    if (!fault || !strstr(fault, reason))
        fail_msg("expected the fault \"%s\", not \"%s\"", reason, fault ? fault : "(none)");
    guest_send(rig, VHOST_TX_QUEUE(1), 0, 64, WHOLE);
    guest_offer(rig, VHOST_RX_QUEUE(1), 100, WHOLE);
    assert_int_equal(host_drain(rig, VHOST_TX_QUEUE(1)), 0);
    assert_int_equal(host_send(rig, VHOST_RX_QUEUE(1), 0, 64, 64), 0);

    disconnect_guest(rig);
    connect_guest(rig, 8);
    loop_one_frame(rig, 1, 64);
    rig_close(rig);
}

uint64_t rig_interrupts(const struct rig *rig, unsigned queue)
{
    eventfd_t count;

    return eventfd_read(rig->calls[queue], &count) == 0 ? count : 0;
}

unsigned host_send(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length,
                   uint32_t segment_size)
{
    struct packet *frame = NULL;
    struct packet **end = &frame;

    for (uint32_t done = 0; done < length; done += segment_size) {
        assert_true(pool_get(&rig->cache, end, 1));
        struct packet *segment = *end;

        segment->length = length - done < segment_size ? length - done : segment_size;
        segment->frame_length = done == 0 ? length : 0;
        memcpy(segment->data, frame_bytes(tag) + done, segment->length);
        end = &segment->next;
    }
    *end = NULL;

    unsigned count = vhost_enqueue(rig->queues[queue], &frame, 1);
    pool_put_frames(&rig->cache, &frame, 1);
    return count;
}

void host_receive(struct rig *rig, unsigned queue, const uint8_t *bytes, uint32_t length)
{
    struct packet *frame;
    uint32_t done = 0;

    assert_int_equal(vhost_dequeue(rig->queues[queue], &rig->cache, &frame, 1), 1);
    assert_int_equal(frame->frame_length, length);
    for (const struct packet *segment = frame; segment; segment = segment->next) {
        assert_in_range(segment->length, 1, PACKET_DATA_SIZE);
        assert_in_range(segment->length, 1, length - done);
        assert_memory_equal(segment->data, bytes + done, segment->length);
        done += segment->length;
    }
    assert_int_equal(done, length);
    pool_put_frames(&rig->cache, &frame, 1);
}

unsigned host_drain(struct rig *rig, unsigned queue)
{
    struct packet *frames[VHOST_BURST];
    unsigned count = vhost_dequeue(rig->queues[queue], &rig->cache, frames, UINT32_MAX);

    pool_put_frames(&rig->cache, frames, count);
    return count;
}

void loop_one_frame(struct rig *rig, uint32_t tag, uint32_t length)
{
    guest_offer(rig, RX, HEADER + length, WHOLE);
    guest_send(rig, TX, tag, length, WHOLE);
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), 1);
    assert_int_equal(guest_reclaim(rig, TX), 1);
    assert_int_equal(guest_receive(rig, RX, tag, length), 1);
}
