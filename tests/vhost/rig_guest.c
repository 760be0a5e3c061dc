/* SPDX-License-Identifier: BSD-3-Clause */
/* The guest's side of the rig's traffic. */
#include "random.h"
#include "rig.h"

#include <string.h>

#define LARGEST_BUFFER 0x12000
#define PATTERN_STARTS 4093
#define POISON 0xa5
/* Poisoned bytes on each side of a span. Being odd, they also vary its alignment. */
#define MARGIN 9

const uint8_t *frame_bytes(uint32_t tag)
{
    static uint8_t pattern[PATTERN_STARTS + LARGEST_BUFFER];
    static uint64_t random;

    if (random == 0)
        for (size_t i = 0; i < sizeof(pattern); i++)
            pattern[i] = (uint8_t)random_next(&random);
    return &pattern[tag % PATTERN_STARTS];
}

static const uint8_t *poison(void)
{
    static uint8_t bytes[LARGEST_BUFFER + 2 * MARGIN];

    return bytes[0] == POISON ? bytes : memset(bytes, POISON, sizeof(bytes));
}

static uint64_t allocate(struct rig *rig, uint32_t length)
{
    uint32_t room = length + 2 * MARGIN;

    assert_in_range(length, 0, LARGEST_BUFFER);
    if (rig->next_buffer + room > HOLE)
        rig->next_buffer = LOW_REGION;
    memory_write(&rig->memory, rig->next_buffer, poison(), room);
    rig->next_buffer += room;
    return rig->next_buffer - room + MARGIN;
}

/* Offers a buffer that holds `bytes`, or a receive buffer if that is NULL. */
static void offer(struct rig *rig, unsigned queue, const uint8_t *bytes, uint32_t length,
                  struct shape shape)
{
    struct driver_ring *ring = &rig->rings[queue];
    const unsigned count = shape.cuts + 1;
    const unsigned direct = count - shape.in_table;
    struct span spans[CHAIN_LIMIT], in_ring[CHAIN_LIMIT];

    for (uint32_t i = 0, done = 0; i < count; done += spans[i++].length) {
        bool last = i == shape.cuts;
        uint32_t part = last || shape.lengths[i] > length - done ? length - done : shape.lengths[i];
        uint16_t flags = (bytes ? 0 : VRING_DESC_F_WRITE) | (last ? 0 : VRING_DESC_F_NEXT);

        spans[i] = in_ring[i] = (struct span){allocate(rig, part), part, flags, i + 1 - direct};
        if (bytes)
            memory_write(&rig->memory, spans[i].address, bytes + done, part);
    }
    if (shape.in_table > 0)
        in_ring[direct] = ring_write_table(ring, allocate(rig, 16 * shape.in_table), spans + direct,
                                           shape.in_table);

    struct chain *chain = ring_offer(ring, in_ring, direct + (shape.in_table > 0));
    chain->count = count;
    memcpy(chain->spans, spans, count * sizeof(*spans));
}

void guest_send_raw(struct rig *rig, unsigned queue, const void *bytes, uint32_t length,
                    struct shape shape)
{
    offer(rig, queue, bytes, length, shape);
}

void guest_send(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length, struct shape shape)
{
    static uint8_t bytes[LARGEST_BUFFER];

    memset(bytes, 0, rig->header_size);
    memcpy(bytes + rig->header_size, frame_bytes(tag), length);
    offer(rig, queue, bytes, rig->header_size + length, shape);
}

void guest_offer(struct rig *rig, unsigned queue, uint32_t capacity, struct shape shape)
{
    offer(rig, queue, NULL, capacity, shape);
}

unsigned guest_reclaim(struct rig *rig, unsigned queue)
{
    unsigned count = 0;

    for (uint32_t written; ring_take_used(&rig->rings[queue], &written); count++)
        assert_int_equal(written, 0);
    return count;
}

static void check_poison(const struct rig *rig, uint64_t address, uint32_t length)
{
    static uint8_t bytes[LARGEST_BUFFER + MARGIN];

    memory_read(&rig->memory, address, bytes, length);
    assert_true(memcmp(bytes, poison(), length) == 0);
}

/* Returns whether the buffer was filled to its end. */
static bool read_buffer(const struct rig *rig, const struct chain *chain, uint8_t *bytes,
                        uint32_t length)
{
    bool full = true;

    for (const struct span *span = chain->spans; span < chain->spans + chain->count; span++) {
        uint32_t part = length < span->length ? length : span->length;

        memory_read(&rig->memory, span->address, bytes, part);
        check_poison(rig, span->address - MARGIN, MARGIN);
        check_poison(rig, span->address + part, span->length - part + MARGIN);
        full = full && part == span->length;
        bytes += part;
        length -= part;
    }
    assert_int_equal(length, 0);
    return full;
}

unsigned guest_receive(struct rig *rig, unsigned queue, uint32_t tag, uint32_t length)
{
    static uint8_t bytes[LARGEST_BUFFER];
    const uint32_t total = rig->header_size + length;
    struct virtio_net_hdr_v1 header = {0};

    for (uint32_t done = 0, written; done < total; done += written, header.num_buffers++) {
        const struct chain *chain = ring_take_used(&rig->rings[queue], &written);

        /* A frame's buffers must all appear at once. */
        assert_true(chain || done == 0);
        if (!chain)
            return 0;
        assert_in_range(written, 1, total - done);
        assert_true(read_buffer(rig, chain, bytes + done, written) || done + written == total);
    }
    assert_true(header.num_buffers == 1 || rig->features & MERGEABLE);
    assert_memory_equal(bytes, &header, rig->header_size);
    assert_true(memcmp(bytes + rig->header_size, frame_bytes(tag), length) == 0);
    return header.num_buffers;
}
