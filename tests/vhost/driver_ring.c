/* SPDX-License-Identifier: BSD-3-Clause */
/* The test driver's rings (virtio 1.2, sections 2.7 and 2.8). */
#include "driver_ring.h"

#include "check.h"

#include <stdlib.h>

#define AVAIL (1 << VRING_PACKED_DESC_F_AVAIL)
#define USED (1 << VRING_PACKED_DESC_F_USED)
#define PAGE 4096

#define LOAD(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define STORE(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

static uint64_t whole_pages(uint64_t bytes)
{
    return (bytes + PAGE - 1) / PAGE * PAGE;
}

void ring_create(struct driver_ring *ring, const struct guest_memory *memory, uint64_t address,
                 uint32_t size, uint64_t features)
{
    *ring = (struct driver_ring){
        .memory = memory,
        .packed = features & VHOST_FEATURE(VIRTIO_F_RING_PACKED),
        .in_order = features & VHOST_FEATURE(VIRTIO_F_IN_ORDER),
        .event_index = features & VHOST_FEATURE(VIRTIO_RING_F_EVENT_IDX),
        .size = size,
        .descriptors = address,
        .driver_area = address + whole_pages(16 * size),
        .chains = calloc(size, sizeof(struct chain)),
    };
    ring->device_area = ring->driver_area + whole_pages(6 + 2 * size);
    assert_non_null(ring->chains);
}

void ring_free(struct driver_ring *ring)
{
    free(ring->chains);
}

/* Unless it has promised order, the driver jumps about in a split ring's table. */
static uint16_t split_index(const struct driver_ring *ring, uint32_t number)
{
    return (ring->in_order ? number : 5 * number + 3) % ring->size;
}

static bool wrap_counter(const struct driver_ring *ring, uint32_t number)
{
    return number / ring->size % 2 == 0;
}

static uint16_t offer_split(const struct driver_ring *ring, const struct span *spans,
                            unsigned count)
{
    struct vring_desc *table = memory_at(ring->memory, ring->descriptors);
    struct vring_avail *available = memory_at(ring->memory, ring->driver_area);
    uint32_t first = ring->descriptors_offered;

    for (unsigned i = 0; i < count; i++)
        table[split_index(ring, first + i)] = (struct vring_desc){
            spans[i].address, spans[i].length, spans[i].flags, split_index(ring, first + i + 1)};
    available->ring[ring->buffers_offered % ring->size] = split_index(ring, first);
    STORE(available->idx, ring->buffers_offered + 1);
    return split_index(ring, first);
}

/* Only a chain's last descriptor has to hold the id, so the others hold a wrong one. */
static uint16_t offer_packed(const struct driver_ring *ring, const struct span *spans,
                             unsigned count)
{
    struct vring_packed_desc *table = memory_at(ring->memory, ring->descriptors);
    uint16_t id = ring->size - 1 - ring->buffers_offered % ring->size;

    for (unsigned i = count; i-- > 0;) {
        uint32_t number = ring->descriptors_offered + i;
        struct vring_packed_desc *descriptor = &table[number % ring->size];

        descriptor->addr = spans[i].address;
        descriptor->len = spans[i].length;
        descriptor->id = i == count - 1 ? id : ~id;
        STORE(descriptor->flags, spans[i].flags | (wrap_counter(ring, number) ? AVAIL : USED));
    }
    return id;
}

struct chain *ring_offer(struct driver_ring *ring, const struct span *spans, unsigned count)
{
    struct chain *chain = &ring->chains[ring->buffers_offered % ring->size];

    assert_in_range(count, 1, ring_room(ring));
    *chain = (struct chain){
        .id = (ring->packed ? offer_packed : offer_split)(ring, spans, count),
        .descriptors = count,
    };
    ring->buffers_offered++;
    ring->descriptors_offered += count;
    return chain;
}

struct span ring_write_table(const struct driver_ring *ring, uint64_t address,
                             const struct span *spans, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const struct span *span = &spans[i];
        struct vring_desc split = {span->address, span->length, span->flags, span->next};
        struct vring_packed_desc packed = {span->address, span->length, 0,
                                           span->flags & VRING_DESC_F_WRITE};

        memory_write(ring->memory, address + i * sizeof(split),
                     ring->packed ? (void *)&packed : &split, sizeof(split));
    }
    return (struct span){address, count * sizeof(struct vring_desc), VRING_DESC_F_INDIRECT, 0};
}

static bool read_used_split(const struct driver_ring *ring, struct vring_used_elem *entry)
{
    const struct vring_used *used = memory_at(ring->memory, ring->device_area);

    if (LOAD(used->idx) == (uint16_t)ring->buffers_used)
        return false;
    *entry = used->ring[ring->buffers_used % ring->size];
    return true;
}

static bool read_used_packed(const struct driver_ring *ring, struct vring_used_elem *entry)
{
    const struct vring_packed_desc *table = memory_at(ring->memory, ring->descriptors);
    const struct vring_packed_desc *descriptor = &table[ring->descriptors_used % ring->size];
    uint16_t flags = LOAD(descriptor->flags);

    if ((flags & (AVAIL | USED)) != (wrap_counter(ring, ring->descriptors_used) ? AVAIL | USED : 0))
        return false;
    *entry =
        (struct vring_used_elem){descriptor->id, flags & VRING_DESC_F_WRITE ? descriptor->len : 0};
    return true;
}

const struct chain *ring_take_used(struct driver_ring *ring, uint32_t *written)
{
    const struct chain *chain = &ring->chains[ring->buffers_used % ring->size];

    if (!ring->in_batch &&
        !(ring->packed ? read_used_packed : read_used_split)(ring, &ring->batch_end))
        return NULL;
    assert_true(ring->buffers_used < ring->buffers_offered);
    ring->in_batch = ring->batch_end.id != chain->id;
    assert_true(ring->in_order || !ring->in_batch);
    *written = ring->in_batch ? 0 : ring->batch_end.len;
    ring->buffers_used++;
    ring->descriptors_used += chain->descriptors;
    return chain;
}

void ring_enable_interrupts(const struct driver_ring *ring, bool enabled)
{
    struct vring_packed_desc_event *event = memory_at(ring->memory, ring->driver_area);
    struct vring_avail *available = memory_at(ring->memory, ring->driver_area);

    if (ring->packed)
        STORE(event->flags,
              enabled ? VRING_PACKED_EVENT_FLAG_ENABLE : VRING_PACKED_EVENT_FLAG_DISABLE);
    else
        STORE(available->flags, enabled ? 0 : VRING_AVAIL_F_NO_INTERRUPT);
}

void ring_interrupt_after(const struct driver_ring *ring, uint32_t skip)
{
    struct vring_packed_desc_event *event = memory_at(ring->memory, ring->driver_area);
    struct vring_avail *available = memory_at(ring->memory, ring->driver_area);
    uint32_t number = ring->descriptors_used + skip;

    if (ring->packed) {
        STORE(event->off_wrap, number % ring->size | wrap_counter(ring, number) << 15);
        STORE(event->flags, VRING_PACKED_EVENT_FLAG_DESC);
    } else {
        STORE(available->ring[ring->size], ring->buffers_used + skip);
    }
}

bool ring_needs_kick(const struct driver_ring *ring)
{
    const struct vring_packed_desc_event *event = memory_at(ring->memory, ring->device_area);
    const struct vring_used *used = memory_at(ring->memory, ring->device_area);

    if (ring->packed)
        return event->flags != VRING_PACKED_EVENT_FLAG_DISABLE;
    if (!ring->event_index)
        return !(used->flags & VRING_USED_F_NO_NOTIFY);

    uint16_t wanted;
    memory_read(ring->memory, ring->device_area + sizeof(*used) + ring->size * sizeof(*used->ring),
                &wanted, sizeof(wanted));
    return vring_need_event(wanted, ring->buffers_offered, ring->buffers_offered - 1);
}
