/* SPDX-License-Identifier: BSD-3-Clause */
/* A libFuzzer target for the ring walkers. An input is a set-up, then steps in which the guest
 * writes to its memory or the back end runs. Each region is a heap block of its own, so that
 * AddressSanitizer sees any access outside the guest's memory. */
#include "vhost_burst.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REGIONS 3
#define REGION_SIZE 0x2000
#define HIGH_REGION (UINT64_MAX - REGION_SIZE)
#define USER_BASE 0x700000
#define LARGEST_RING 64
#define POOL_PACKETS 48

/* Region 0 holds the rings. The largest used ring of queue 1 ends with the region. */
#define DESCRIPTORS(queue) ((queue) * 0x400)
#define DRIVER_AREA(queue) (0x800 + (queue) * 0x100)
#define DEVICE_AREA(queue) (REGION_SIZE - 0x208 - (1 - (queue)) * 0x300)

#define REQUIRE(condition) ((condition) ? (void)0 : violated(#condition))

struct session {
    const uint8_t *input;
    size_t left;
    uint64_t features;
    uint16_t offered[2];
    uint8_t *regions[REGIONS];
    uint8_t *log;
    struct vhost_device *device;
    struct vhost_link link;
    struct pool_cache cache;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

__attribute__((noreturn)) static void violated(const char *condition)
{
    fprintf(stderr, "violated: %s\n", condition);
    abort();
}

/* The next `bytes` of the input as a number. Past its end there are zeros. */
static uint64_t take(struct session *session, size_t bytes)
{
    uint64_t value = 0;

    bytes = bytes < session->left ? bytes : session->left;
    memcpy(&value, session->input, bytes);
    session->input += bytes;
    session->left -= bytes;
    return value;
}

static bool is_packed(const struct session *session)
{
    return session->features & VHOST_FEATURE(VIRTIO_F_RING_PACKED);
}

static struct vhost_queue *take_queue(struct session *session)
{
    return vhost_device_queue(session->device, take(session, 1) % 2);
}

static void poke(struct session *session, size_t place, const void *bytes, size_t length)
{
    size_t offset = place % REGION_SIZE;

    memcpy(session->regions[place / REGION_SIZE % REGIONS] + offset, bytes,
           length < REGION_SIZE - offset ? length : REGION_SIZE - offset);
}

/* Regions 0 and 1 are adjacent for the guest, and region 2 ends its address space. */
static void set_memory(struct session *session, unsigned left_out)
{
    struct guest_memory memory = {0};

    for (unsigned i = 0; i < REGIONS; i++) {
        struct guest_region region = {i == 2 ? HIGH_REGION : i * REGION_SIZE,
                                      USER_BASE + i * REGION_SIZE, REGION_SIZE,
                                      session->regions[i]};

        REQUIRE(left_out & 1 << i || !guest_memory_add(&memory, &region));
    }
    vhost_device_set_memory(session->device, &memory);
}

static void start_queue(struct session *session, unsigned index)
{
    struct vhost_queue *queue = vhost_device_queue(session->device, index);
    const struct vhost_ring_addresses ring = {
        .descriptors = USER_BASE + DESCRIPTORS(index),
        .driver_area = USER_BASE + DRIVER_AREA(index),
        .device_area = USER_BASE + DEVICE_AREA(index),
        .log_address = DEVICE_AREA(index),
        .log_writes = true,
    };

    vhost_queue_stop(queue);
    vhost_queue_set_size(queue, 1 + take(session, 1) % LARGEST_RING);
    vhost_queue_set_addresses(queue, &ring);
    vhost_queue_set_base(queue, take(session, 2));
    vhost_queue_start(queue);
}

static void set_up(struct session *session)
{
    uint64_t choice = take(session, 2);

    session->features = 0;
    for (uint64_t rest = VHOST_SUPPORTED_FEATURES; rest; rest &= rest - 1, choice >>= 1)
        session->features |= choice & 1 ? rest & -rest : 0;
    vhost_device_reset(session->device);
    REQUIRE(vhost_device_set_features(session->device, session->features));
    set_memory(session, 0);
    start_queue(session, 0);
    start_queue(session, 1);
}

static void write_bytes(struct session *session)
{
    size_t place = take(session, 2);
    size_t length = 1 + take(session, 1) % 8;
    uint64_t value = take(session, length);

    poke(session, place, &value, length);
}

/* Writes a row of like descriptors, into a ring or anywhere. Short fields keep them near the mark;
 * write_bytes() can make them wild. */
static void write_descriptors(struct session *session)
{
    size_t place = take(session, 2);
    unsigned count = 1 + take(session, 1) % (2 * LARGEST_RING);
    uint64_t address = (int16_t)take(session, 2);
    uint32_t length = take(session, 2);
    uint16_t flags = take(session, 2);
    uint16_t number = take(session, 1);

    for (unsigned i = 0; i < count; i++, number++) {
        struct vring_desc split = {address, length, flags, number};
        struct vring_packed_desc packed = {address, length, number, flags};

        poke(session, place + i * sizeof(split), is_packed(session) ? (void *)&packed : &split,
             sizeof(split));
    }
}

static void offer_heads(struct session *session)
{
    unsigned queue = take(session, 1) % 2;
    unsigned count = take(session, 1);
    uint16_t head = take(session, 1);

    for (; count > 0; count--, head++)
        poke(session, DRIVER_AREA(queue) + 4 + session->offered[queue]++ % LARGEST_RING * 2, &head,
             sizeof(head));
    poke(session, DRIVER_AREA(queue) + 2, &session->offered[queue], sizeof(uint16_t));
}

static void check_frame(const struct packet *frame)
{
    uint32_t length = 0;

    REQUIRE(frame);
    for (const struct packet *segment = frame; segment; segment = segment->next) {
        REQUIRE(segment->length > 0 && segment->length <= PACKET_DATA_SIZE);
        length += segment->length;
    }
    REQUIRE(length == frame->frame_length && length <= VHOST_MAX_FRAME);
}

static void dequeue(struct session *session)
{
    bool broken = vhost_device_fault(session->device);
    unsigned most = take(session, 1);
    struct packet *frames[VHOST_BURST];
    uint8_t before[REGION_SIZE];

    memcpy(before, session->regions[1], REGION_SIZE);
    unsigned count = vhost_dequeue(session->link.from, &session->cache, frames, most);
    REQUIRE(count <= (broken ? 0 : most));
    REQUIRE(memcmp(before, session->regions[1], REGION_SIZE) == 0);
    for (unsigned i = 0; i < count; i++)
        check_frame(frames[i]);
    pool_put_frames(&session->cache, frames, count);
}

static void enqueue(struct session *session)
{
    static struct packet segments[VHOST_MAX_FRAME / PACKET_DATA_SIZE];
    bool broken = vhost_device_fault(session->device);
    unsigned count = take(session, 1) % (VHOST_BURST + 1);
    size_t chained = 1 + take(session, 1) % (sizeof(segments) / sizeof(segments[0]));
    uint32_t length = take(session, 2) % (PACKET_DATA_SIZE + 1);
    struct packet *frames[VHOST_BURST];

    for (size_t i = 0; i < chained; i++) {
        segments[i].next = i + 1 < chained ? &segments[i + 1] : NULL;
        segments[i].length = length;
    }
    segments->frame_length = chained * length;
    memset(segments->data, (int)take(session, 1), length);
    for (unsigned i = 0; i < count; i++)
        frames[i] = segments;
    REQUIRE(vhost_enqueue(session->link.to, frames, count) <= (broken ? 0 : count));
}

static void forward(struct session *session)
{
    REQUIRE(vhost_forward(&session->link, &session->cache) <= VHOST_BURST);
    for (unsigned i = 0; i < session->link.held; i++)
        check_frame(session->link.frames[i]);
}

static void change_memory(struct session *session)
{
    set_memory(session, take(session, 1));
}

/* One byte covers the two low regions, but not the high one. */
static void change_log(struct session *session)
{
    vhost_device_set_log(session->device, session->log, take(session, 1) % 2);
}

static void restart_queue(struct session *session)
{
    start_queue(session, take(session, 1) % 2);
}

static void change_kicks(struct session *session)
{
    vhost_queue_enable_kicks(take_queue(session));
    vhost_queue_disable_kicks(take_queue(session));
}

static void run_steps(struct session *session)
{
    static void (*const steps[])(struct session *) = {
        write_bytes,   write_descriptors, offer_heads,   dequeue,      enqueue, forward,
        change_memory, change_log,        restart_queue, change_kicks, set_up,
    };

    set_up(session);
    while (session->left > 0)
        steps[take(session, 1) % (sizeof(steps) / sizeof(steps[0]))](session);

    const char *fault = vhost_device_fault(session->device);
    REQUIRE(!fault || (fault[0] != '\0' && !strchr(fault, '\n')));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct pool *pool;
    struct session session = {.input = data, .left = size, .log = calloc(1, 1)};

    pool = pool ? pool : pool_create(POOL_PACKETS);
    session.device = vhost_device_create(1);
    REQUIRE(pool && session.log && session.device);
    for (unsigned i = 0; i < REGIONS; i++)
        REQUIRE(session.regions[i] = calloc(1, REGION_SIZE));
    pool_cache_init(&session.cache, pool);
    session.link.from = vhost_device_queue(session.device, VHOST_TX_QUEUE(0));
    session.link.to = vhost_device_queue(session.device, VHOST_RX_QUEUE(0));

    run_steps(&session);

    vhost_link_discard(&session.link, &session.cache);
    pool_cache_drain(&session.cache);
    REQUIRE(pool_available(pool) == POOL_PACKETS);
    vhost_device_destroy(session.device);
    for (unsigned i = 0; i < REGIONS; i++)
        free(session.regions[i]);
    free(session.log);
    return 0;
}
