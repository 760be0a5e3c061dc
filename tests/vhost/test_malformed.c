/* SPDX-License-Identifier: BSD-3-Clause */
/* Malformed rings. Each must break the device with its own reason, and do no other harm. */
#include "rig.h"

#include <pthread.h>
#include <stdatomic.h>

#define NEXT VRING_DESC_F_NEXT
#define WRITE VRING_DESC_F_WRITE
#define TABLE VRING_DESC_F_INDIRECT
#define RING_SIZE 8
#define DATA SEAM
#define TABLE_AT (SEAM + 0x10000)
#define PIECE_LIMIT 1024

/* WRITE is flipped for a receive queue, so that one row serves both directions. */
struct bad_chain {
    const char *reason;
    struct span ring[RING_SIZE - 1]; /* up to the first with no address */
    struct span table[2];
    bool split_only;
};

static const struct bad_chain bad_chains[] = {
    {"a buffer reaches 0x900000, outside", .ring = {{HOLE, 76, 0, 0}}},
    {"a buffer reaches 0x900000, outside", .ring = {{HOLE - 75, 76, 0, 0}}},
    {"a buffer reaches 0x900000, outside", .ring = {{DATA, UINT32_MAX, 0, 0}}},
    {"a buffer reaches 0xfffff, outside", .ring = {{LOW_REGION - 1, 76, 0, 0}}},
    {"a buffer reaches 0xfffffffffffffff0", .ring = {{UINT64_MAX - 15, 76, 0, 0}}},
    {"a buffer reaches 0x7f0000500000", .ring = {{USER_ADDRESS(DATA), 76, 0, 0}}},
    {"a buffer reaches", .ring = {{DATA, 12, NEXT, 0}, {HOLE, 64, 0, 0}}},
    {"a buffer reaches", .ring = {{TABLE_AT, 16, TABLE, 0}}, .table = {{HOLE, 76, 0, 0}}},
    {"0 bytes is no longer than the net header", .ring = {{DATA, 0, 0, 0}}},
    {"12 bytes is no longer than the net header", .ring = {{DATA, 12, 0, 0}}},
    {"11 bytes is no longer than the net header", .ring = {{DATA, 5, NEXT, 0}, {DATA, 6, 0, 0}}},
    {"writable", .ring = {{DATA, 76, WRITE, 0}}},
    {"writable", .ring = {{DATA, 12, NEXT, 0}, {DATA, 64, WRITE, 0}}},
    {"an indirect table reaches", .ring = {{HOLE, 16, TABLE, 0}}},
    {"an indirect table reaches", .ring = {{HOLE - 16, 32, TABLE, 0}}},
    {"an indirect table reaches", .ring = {{UINT64_MAX - 7, 16, TABLE, 0}}},
    {"an indirect table is 0 bytes", .ring = {{TABLE_AT, 0, TABLE, 0}}},
    {"an indirect table is 24 bytes", .ring = {{TABLE_AT, 24, TABLE, 0}}},
    {"goes on after an indirect", .ring = {{TABLE_AT, 16, TABLE | NEXT, 0}, {DATA, 76, 0, 0}}},
    {"holds an indirect descriptor", .ring = {{TABLE_AT, 16, TABLE, 0}},
     .table = {{TABLE_AT, 16, TABLE, 0}}, .split_only = true},
    {"entry 2 is past an indirect table of 2", .ring = {{TABLE_AT, 32, TABLE, 0}},
     .table = {{DATA, 76, NEXT, 2}}, .split_only = true},
    {"in an indirect table loops", .ring = {{TABLE_AT, 32, TABLE, 0}},
     .table = {{DATA, 0, NEXT, 1}, {DATA, 0, NEXT, 0}}, .split_only = true},
    {"more than 1024 pieces", .ring = {{TABLE_AT, 0x100000, TABLE, 0}},
     .table = {{DATA, 0, NEXT, 0}}, .split_only = true},
    {"writable", .ring = {{TABLE_AT, 16, TABLE, 0}}, .table = {{DATA, 76, WRITE, 0}},
     .split_only = true},
};

/* Returns how many spans there are. */
static unsigned direct_spans(struct span *spans, unsigned most, unsigned queue)
{
    unsigned count = 0;

    for (; count < most && spans[count].address != 0; count++)
        spans[count].flags ^= queue == RX ? WRITE : 0;
    return count;
}

static unsigned run_burst(struct rig *rig, unsigned queue)
{
    return queue == TX ? host_drain(rig, TX) : host_send(rig, RX, 0, 20, 20);
}

static void expect_refusal(struct rig *rig, unsigned queue, const char *reason)
{
    uint32_t written;

    assert_int_equal(run_burst(rig, queue), 0);
    assert_null(ring_take_used(&rig->rings[queue], &written));
    rig_close_broken(rig, reason);
}

static void bad_chains_are_refused(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 2 * COUNT_OF(bad_chains); i++) {
        struct bad_chain bad = bad_chains[i / 2];
        unsigned queue = i % 2 ? TX : RX;

        if (bad.split_only && layout & PACKED)
            continue;
        struct rig *rig = rig_open(layout | INDIRECT, RING_SIZE);
        struct driver_ring *ring = &rig->rings[queue];

        /* A good frame first, so that the bad one meets a queue that knows its region. */
        rig->next_buffer = SEAM + 0x200000;
        loop_one_frame(rig, 0, 64);
        ring_write_table(ring, TABLE_AT, bad.table, direct_spans(bad.table, 2, queue));
        ring_offer(ring, bad.ring, direct_spans(bad.ring, RING_SIZE - 1, queue));
        expect_refusal(rig, queue, bad.reason);
    }
}

static void loops_are_refused_even_when_empty(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 4; i++) {
        unsigned queue = i % 2 ? TX : RX;
        struct rig *rig = rig_open(layout, RING_SIZE);
        struct span spans[RING_SIZE];

        for (unsigned j = 0; j < RING_SIZE; j++)
            spans[j] = (struct span){DATA, i < 2 ? 0 : 1, NEXT, 0};
        ring_offer(&rig->rings[queue], spans, direct_spans(spans, RING_SIZE, queue));
        expect_refusal(rig, queue, "a descriptor chain loops");
    }
}

static void tables_need_their_feature(void **state)
{
    struct rig *rig = rig_open(layout, RING_SIZE);

    (void)state;
    guest_send(rig, TX, 0, 64, (struct shape){.in_table = 1});
    expect_refusal(rig, TX, "queue 1: indirect descriptors were not negotiated");
}

static void offer_long_table(struct rig *rig, unsigned count, uint32_t length)
{
    static struct span spans[PIECE_LIMIT + 1];

    for (unsigned i = 0; i < count; i++)
        spans[i] = (struct span){DATA, length, i + 1 < count ? NEXT : 0, i + 1};
    struct span table = ring_write_table(&rig->rings[TX], TABLE_AT, spans, count);
    ring_offer(&rig->rings[TX], &table, 1);
}

static void chains_have_limits(void **state)
{
    struct rig *rig = rig_open(layout | INDIRECT, RING_SIZE);

    (void)state;
    offer_long_table(rig, PIECE_LIMIT, 1);
    assert_int_equal(host_drain(rig, TX), 1);
    assert_int_equal(guest_reclaim(rig, TX), 1);
    offer_long_table(rig, PIECE_LIMIT + 1, 1);
    expect_refusal(rig, TX, "more than 1024 pieces");

    rig = rig_open(layout | INDIRECT, RING_SIZE);
    offer_long_table(rig, PIECE_LIMIT, REGION_SIZE);
    expect_refusal(rig, TX, "longer than 4 GiB");
}

static void a_frame_of_too_many_buffers_is_dropped(void **state)
{
    struct rig *rig = rig_open(layout | MERGEABLE, 4096);

    (void)state;
    while (ring_room(&rig->rings[RX]) > 0)
        guest_offer(rig, RX, HEADER, WHOLE);
    assert_int_equal(host_send(rig, RX, 0, 20000, PACKET_DATA_SIZE), 1);
    assert_int_equal(vhost_queue_counters(rig->queues[RX]).drops, 1);
    guest_offer(rig, VHOST_RX_QUEUE(1), HEADER - 1, WHOLE);
    assert_int_equal(host_send(rig, VHOST_RX_QUEUE(1), 0, 20, 20), 0);
    rig_close_broken(rig, "queue 2: a buffer of 11 bytes");
}

static void a_checksum_past_the_end_is_refused(void **state)
{
    const uint16_t cases[][2] = {{34, 25}, {60, 0}, {UINT16_MAX, UINT16_MAX}, {UINT16_MAX, 1}};

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_open(layout | CHECKSUMS, RING_SIZE);
        struct virtio_net_hdr_v1 frame[6] = {{.flags = VIRTIO_NET_HDR_F_NEEDS_CSUM,
                                              .csum_start = cases[i][0],
                                              .csum_offset = cases[i][1]}};

        guest_send_raw(rig, TX, frame, sizeof(frame), WHOLE);
        expect_refusal(rig, TX, "past the end of a frame of 60 bytes");
    }
}

static void frames_before_the_fault_reach_another_device(void **state)
{
    struct rig *bad = rig_open(layout, RING_SIZE);
    struct rig *good = rig_open(layout, RING_SIZE);
    struct vhost_link link = {.from = bad->queues[TX], .to = good->queues[RX]};

    (void)state;
    guest_offer(good, RX, 100, WHOLE);
    guest_send(bad, TX, 1, 64, WHOLE);
    ring_offer(&bad->rings[TX], &(struct span){HOLE, 76, 0, 0}, 1);
    assert_int_equal(vhost_forward(&link, &bad->cache), 1);
    assert_int_equal(guest_receive(good, RX, 1, 64), 1);
    loop_one_frame(good, 2, 64);
    rig_close(good);
    rig_close_broken(bad, "a buffer reaches");
}

struct saboteur {
    struct vring_desc *table;
    atomic_bool finished;
};

/* Both layouts have address and length in the same place. */
static void *change_descriptors(void *argument)
{
    struct saboteur *saboteur = argument;

    for (unsigned turn = 0; !saboteur->finished; turn++) {
        __atomic_store_n(&saboteur->table->len, turn & 1 ? 76 : 3000, __ATOMIC_RELAXED);
        __atomic_store_n(&saboteur->table->addr, turn & 2 ? HOLE - 3000 : SEAM - 76,
                         __ATOMIC_RELAXED);
    }
    return NULL;
}

/* Each length and address is fine with the other, but only one that was checked for the path
 * taken: a second read would overrun a pool buffer, or run into the guard page at the seam. */
static void fields_may_change_during_a_burst(void **state)
{
    struct rig *rig = rig_open(layout, 1);
    struct saboteur saboteur = {.table = memory_at(&rig->memory, rig->rings[TX].descriptors)};
    unsigned seen[2] = {0};
    pthread_t thread;

    (void)state;
    assert_int_equal(pthread_create(&thread, NULL, change_descriptors, &saboteur), 0);
    ring_enable_interrupts(&rig->rings[TX], false);
    for (unsigned i = 0; i < 200000; i++) {
        struct packet *frame;

        ring_offer(&rig->rings[TX], &(struct span){SEAM - 76, i % 2 ? 76 : 3000, 0, 0}, 1);
        assert_int_equal(vhost_dequeue(rig->queues[TX], &rig->cache, &frame, 1), 1);
        assert_int_equal(frame->length, frame->next ? PACKET_DATA_SIZE : 64);
        seen[frame->next != NULL]++;
        pool_put_frames(&rig->cache, &frame, 1);
        assert_int_equal(guest_reclaim(rig, TX), 1);
    }
    saboteur.finished = true;
    pthread_join(thread, NULL);
    assert_true(seen[0] > 0 && seen[1] > 0);
    rig_close(rig);
}

static void split_indices_are_checked(void **state)
{
    const char *const reasons[] = {"the available index is 9 ahead", "index is 65535 ahead",
                                   "descriptor 8 is past a ring of 8", "descriptor 9 is past"};

    (void)state;
    for (unsigned i = 0; i < 2 * COUNT_OF(reasons); i++) {
        unsigned queue = i % 2 ? TX : RX;
        struct rig *rig = rig_open(MODERN | IN_ORDER, RING_SIZE);
        struct vring_avail *available = memory_at(&rig->memory, rig->rings[queue].driver_area);
        struct vring_desc *table = memory_at(&rig->memory, rig->rings[queue].descriptors);

        rig->next_buffer = SEAM + 0x200000;
        loop_one_frame(rig, 0, 64);
        table[1] = (struct vring_desc){DATA, 76, NEXT | (queue == RX ? WRITE : 0), RING_SIZE + 1};
        table[RING_SIZE] = (struct vring_desc){DATA, 76, queue == RX ? WRITE : 0, 0};
        available->ring[1] = i / 2 == 2 ? RING_SIZE : 1;
        available->idx += i / 2 == 0 ? RING_SIZE + 1 : i / 2 == 1 ? UINT16_MAX : 1;
        expect_refusal(rig, queue, reasons[i / 2]);
    }
}

/* DPDK's virtio-user leaves WRITE set on the header's entry of a transmit table. */
static void a_packed_table_may_be_writable_only_to_be_read(void **state)
{
    struct rig *rig = rig_open(MODERN | PACKED | INDIRECT, RING_SIZE);
    const struct span spans[] = {{DATA, HEADER, WRITE, 0}, {DATA + 100, 64, 0, 0}};
    struct span table = ring_write_table(&rig->rings[TX], TABLE_AT, spans, 2);

    (void)state;
    memory_write(&rig->memory, DATA + 100, frame_bytes(3), 64);
    ring_offer(&rig->rings[TX], &table, 1);
    host_receive(rig, TX, frame_bytes(3), 64);
    ring_offer(&rig->rings[RX], &table, 1);
    expect_refusal(rig, RX, "a receive buffer is not writable");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_chains_are_refused),
        cmocka_unit_test(loops_are_refused_even_when_empty),
        cmocka_unit_test(tables_need_their_feature),
        cmocka_unit_test(chains_have_limits),
        cmocka_unit_test(a_frame_of_too_many_buffers_is_dropped),
        cmocka_unit_test(a_checksum_past_the_end_is_refused),
        cmocka_unit_test(frames_before_the_fault_reach_another_device),
        cmocka_unit_test(fields_may_change_during_a_burst),
    };
    const struct CMUnitTest of_one_layout[] = {
        cmocka_unit_test(split_indices_are_checked),
        cmocka_unit_test(a_packed_table_may_be_writable_only_to_be_read),
    };

    return run_on_both_layouts(tests) || cmocka_run_group_tests(of_one_layout, NULL, NULL);
}
