/* SPDX-License-Identifier: BSD-3-Clause */
/* The driver's side of split and packed rings. */
#include "driver.h"

#include "pktcpy.h"

#define AVAIL (1 << VRING_PACKED_DESC_F_AVAIL)
#define USED (1 << VRING_PACKED_DESC_F_USED)

/* A packed descriptor, with its length, id and flags as one word. */
struct packed_descriptor {
    uint64_t address;
    uint64_t state;
};

static unsigned smaller(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static bool on_odd_lap(uint32_t number)
{
    return number & RING_SIZE;
}

static uint64_t *packed_state(const struct driver_queue *queue, uint32_t number)
{
    struct packed_descriptor *ring = queue->ring->descriptors;

    return &ring[number % RING_SIZE].state;
}

static bool packed_is_used(uint64_t state, uint32_t number)
{
    return (state >> 48 & (AVAIL | USED)) == (on_odd_lap(number) ? 0 : AVAIL | USED);
}

/* Offers transmit buffers for frames of `sizes`, or receive buffers if that is NULL. Each stretch
 * up to the end of the ring is released by its first descriptor. */
static inline void packed_offer(struct driver_queue *queue, const uint32_t *sizes, unsigned count)
{
    for (unsigned done = 0, stretch; done < count; done += stretch) {
        uint64_t slot = queue->offered % RING_SIZE;
        uint64_t flags =
            (on_odd_lap(queue->offered) ? USED : AVAIL) | (sizes ? 0 : VRING_DESC_F_WRITE);
        uint64_t common = flags << 48 | slot << 32 | (sizes ? HEADER_SIZE : RX_CAPACITY);
        struct packed_descriptor *ring = queue->ring->descriptors;

        ring += slot;
        stretch = smaller(count - done, RING_SIZE - slot);
        for (uint64_t i = 1; i < stretch; i++)
            __atomic_store_n(&ring[i].state, common + (i << 32) + (sizes ? sizes[done + i] : 0),
                             __ATOMIC_RELAXED);
        __atomic_store_n(&ring->state, common + (sizes ? sizes[done] : 0), __ATOMIC_RELEASE);
        queue->offered += stretch;
    }
}

/* The available ring lists the descriptors in order once and for all. */
static void split_offer(struct driver_queue *queue, unsigned count)
{
    struct vring_avail *available = queue->ring->driver_area;

    queue->offered += count;
    __atomic_store_n(&available->idx, (uint16_t)queue->offered, __ATOMIC_RELEASE);
}

static unsigned split_used_count(const struct driver_queue *queue)
{
    struct vring_used *used = queue->ring->device_area;

    return (uint16_t)(__atomic_load_n(&used->idx, __ATOMIC_ACQUIRE) - queue->returned);
}

/* Points the next descriptors at the set of their lap. Both layouts have the address first. */
static __attribute__((noinline)) void rotate(const struct guest *guest,
                                             const struct driver_queue *queue, unsigned count)
{
    struct vring_desc *table = queue->ring->descriptors;

    for (uint32_t number = queue->offered; number != queue->offered + count; number++)
        table[number % RING_SIZE].addr =
            guest->physical_base + (queue->ring->buffers[number % RING_SIZE] - guest->memory) +
            number / RING_SIZE % guest->buffer_sets * guest->set_bytes;
}

static void init_ring(const struct guest *guest, const struct guest_queue *ring, uint16_t flags)
{
    struct packed_descriptor *packed = ring->descriptors;
    struct vring_packed_desc_event *event = ring->driver_area;
    struct vring_desc *split = ring->descriptors;
    struct vring_avail *available = ring->driver_area;

    for (unsigned i = 0; i < RING_SIZE; i++) {
        uint64_t address = guest->physical_base + (ring->buffers[i] - guest->memory);

        if (guest->packed) {
            packed[i].address = address;
        } else {
            split[i] = (struct vring_desc){.addr = address, .len = RX_CAPACITY, .flags = flags};
            available->ring[i] = i;
        }
    }
    if (guest->packed)
        event->flags = VRING_PACKED_EVENT_FLAG_DISABLE;
    else
        available->flags = VRING_AVAIL_F_NO_INTERRUPT;
}

void driver_init(struct driver *driver, const struct guest *guest)
{
    *driver = (struct driver){
        .packed = guest->packed,
        .rotating = guest->buffer_sets > 1 ? guest : NULL,
        .rx.ring = &guest->queues[GUEST_RX],
        .tx.ring = &guest->queues[GUEST_TX],
    };
    init_ring(guest, driver->rx.ring, VRING_DESC_F_WRITE);
    init_ring(guest, driver->tx.ring, 0);
    driver_refill(driver);
}

unsigned driver_reclaim(struct driver *driver)
{
    struct driver_queue *tx = &driver->tx;

    if (!driver->packed)
        tx->returned += split_used_count(tx);
    while (driver->packed && tx->returned != tx->offered) {
        uint64_t state = __atomic_load_n(packed_state(tx, tx->returned), __ATOMIC_ACQUIRE);

        if (!packed_is_used(state, tx->returned))
            break;
        /* In order, a used descriptor stands for all buffers up to the one that it names. */
        tx->returned += ((uint32_t)(state >> 32) - tx->returned) % RING_SIZE + 1;
    }
    return RING_SIZE - (tx->offered - tx->returned);
}

void driver_transmit(struct driver *driver, const uint32_t *sizes, unsigned count)
{
    struct driver_queue *tx = &driver->tx;
    struct vring_desc *table = tx->ring->descriptors;
    size_t first = tx->offered % RING_SIZE;

    if (count == 0 || !sizes)
        return;
    if (driver->rotating)
        rotate(driver->rotating, tx, count);
    if (driver->packed) {
        packed_offer(tx, sizes, count);
        return;
    }
    size_t before_end = smaller(count, RING_SIZE - first);
#pragma GCC unroll 4
    for (size_t i = 0; i < before_end; i++)
        table[first + i].len = HEADER_SIZE + sizes[i];
    for (size_t i = before_end; i < count; i++)
        table[i - before_end].len = HEADER_SIZE + sizes[i];
    split_offer(tx, count);
}

unsigned driver_collect(struct driver *driver, struct vring_used_elem *filled, unsigned most)
{
    struct driver_queue *rx = &driver->rx;
    const uint32_t number = rx->returned;
    const size_t slot = number % RING_SIZE;
    size_t count;

    most = smaller(most, RING_SIZE - slot);
    if (driver->packed) {
        struct packed_descriptor *ring = rx->ring->descriptors;

        for (count = 0; count < most; count++) {
            uint64_t state = __atomic_load_n(&ring[slot + count].state, __ATOMIC_ACQUIRE);

            if (!packed_is_used(state, number))
                break;
            filled[count] = (struct vring_used_elem){(uint16_t)(state >> 32), (uint32_t)state};
        }
    } else {
        const struct vring_used *used = rx->ring->device_area;

        count = smaller(most, split_used_count(rx));
        pktcpy(filled, &used->ring[slot], count * sizeof(*filled));
    }
    rx->returned += count;
    return count;
}

void driver_refill(struct driver *driver)
{
    struct driver_queue *rx = &driver->rx;
    unsigned count = RING_SIZE - (rx->offered - rx->returned);

    if (driver->rotating)
        rotate(driver->rotating, rx, count);
    if (driver->packed)
        packed_offer(rx, NULL, count);
    else if (count > 0)
        split_offer(rx, count);
}
