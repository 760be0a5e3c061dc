/* SPDX-License-Identifier: BSD-3-Clause */
/* Laying out rings and buffers in shared memory. */
#include "guest.h"

#include "fail.h"
#include "random.h"
#include "vhost_burst.h"

#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGE 4096
/* Room for any one area of a ring. */
#define AREA_SIZE (RING_SIZE * sizeof(struct vring_desc))
/* Not where we map it, so that a back end has to translate. */
#define PHYSICAL_BASE UINT64_C(0x100000000)

/* An odd number of cache lines, so that the buffers spread over all cache sets. */
static size_t buffer_stride(uint32_t payload)
{
    size_t lines = (payload + OFFSET_RANDOM + BUFFER_MARGIN + CACHE_LINE - 1) / CACHE_LINE;

    return ((lines + 1) | 1) * CACHE_LINE;
}

/* Takes `size` bytes from *next, after a gap of less than a page. */
static uint8_t *place(uint8_t **next, size_t size, uint64_t *random)
{
    uint8_t *start = *next + random_below(random, PAGE / CACHE_LINE) * CACHE_LINE;

    *next = start + size;
    return start;
}

static void lay_out_queue(struct guest_queue *queue, uint8_t **next, size_t stride,
                          unsigned payload_offset, uint64_t *random)
{
    queue->descriptors = place(next, AREA_SIZE, random);
    queue->driver_area = place(next, AREA_SIZE, random);
    queue->device_area = place(next, AREA_SIZE, random);

    uint8_t *slots = place(next, RING_SIZE * stride, random);
    for (size_t i = 0; i < RING_SIZE; i++) {
        unsigned offset =
            payload_offset == OFFSET_RANDOM ? random_below(random, CACHE_LINE) : payload_offset;

        queue->buffers[i] = slots + i * stride + CACHE_LINE + offset - HEADER_SIZE;
    }
    queue->call_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (queue->call_fd < 0)
        fail_errno("cannot create an eventfd");
}

static void map_memory(struct guest *guest)
{
    guest->memory_fd = memfd_create("pktpgo-bench", MFD_CLOEXEC);
    if (guest->memory_fd < 0 || ftruncate(guest->memory_fd, guest->size) != 0)
        fail_errno("cannot create %zu bytes of shared memory", guest->size);
    guest->memory = mmap(NULL, guest->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE,
                         guest->memory_fd, 0);
    if (guest->memory == MAP_FAILED)
        fail_errno("cannot map %zu bytes of shared memory", guest->size);
}

void guest_create(struct guest *guest, const struct guest_plan *plan)
{
    uint32_t rx_payload = RX_CAPACITY - HEADER_SIZE;
    size_t strides[GUEST_QUEUES] = {
        [GUEST_RX] = buffer_stride(rx_payload),
        [GUEST_TX] =
            buffer_stride(plan->largest_frame > rx_payload ? plan->largest_frame : rx_payload),
    };
    size_t rings_and_gaps = GUEST_QUEUES * (3 * AREA_SIZE + 4 * PAGE);
    size_t buffers = RING_SIZE * (strides[GUEST_RX] + strides[GUEST_TX]);
    uint64_t random = ~plan->seed;

    /* What DPDK's virtio-user negotiates by default. */
    guest->features = VHOST_FEATURE(VIRTIO_F_VERSION_1) | VHOST_FEATURE(VIRTIO_NET_F_MRG_RXBUF) |
                      VHOST_FEATURE(VIRTIO_F_IN_ORDER) |
                      VHOST_FEATURE(VIRTIO_RING_F_INDIRECT_DESC) |
                      (plan->packed ? VHOST_FEATURE(VIRTIO_F_RING_PACKED) : 0);
    guest->packed = plan->packed;
    guest->physical_base = PHYSICAL_BASE;
    guest->buffer_sets = plan->buffer_sets ? plan->buffer_sets : 1;
    guest->set_bytes = (rings_and_gaps + buffers + PAGE - 1) / PAGE * PAGE;
    guest->size = guest->buffer_sets * guest->set_bytes;
    map_memory(guest);

    uint8_t *next = guest->memory;
    for (unsigned i = 0; i < GUEST_QUEUES; i++)
        lay_out_queue(&guest->queues[i], &next, strides[i], plan->payload_offset, &random);

    uint8_t **tx = guest->queues[GUEST_TX].buffers;
    for (unsigned i = plan->tx_buffers; i < RING_SIZE; i++)
        tx[i] = tx[i - plan->tx_buffers];
}

void guest_destroy(struct guest *guest)
{
    for (unsigned i = 0; i < GUEST_QUEUES; i++)
        close(guest->queues[i].call_fd);
    munmap(guest->memory, guest->size);
    close(guest->memory_fd);
}
