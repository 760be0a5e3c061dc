/* SPDX-License-Identifier: BSD-3-Clause */
/* Well-formed frames at the edges: of sizes, rings, regions and the pool. */
#include "rig.h"

#include <string.h>

static uint64_t drops(const struct rig *rig, unsigned queue)
{
    return vhost_queue_counters(rig->queues[queue]).drops;
}

static void every_size_round_a_segment(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    for (uint32_t length = 1; length <= PACKET_DATA_SIZE + 70; length++) {
        loop_one_frame(rig, length, length);
        guest_send(rig, TX, length, length, WHOLE);
        host_receive(rig, TX, frame_bytes(length), length);
        assert_int_equal(guest_reclaim(rig, TX), 1);
    }
    rig_close(rig);
}

/* A header is written only if it differs, so each of its bytes has to be compared. */
static void a_header_that_is_nearly_right_is_rewritten(void **state)
{
    struct rig *rig = rig_open(layout, 1);

    (void)state;
    loop_one_frame(rig, 0, 64);
    for (unsigned i = 0; i < HEADER; i++) {
        struct virtio_net_hdr_v1 stale = {.num_buffers = 1};

        ((uint8_t *)&stale)[i] = 0x40;
        guest_offer(rig, RX, 100, WHOLE);
        memory_write(&rig->memory, rig->rings[RX].chains->spans->address, &stale, HEADER);
        assert_int_equal(host_send(rig, RX, i, 64, 64), 1);
        assert_int_equal(guest_receive(rig, RX, i, 64), 1);
    }
    rig_close(rig);
}

/* Also takes a split ring's 16-bit indices round. */
static void the_smallest_and_largest_rings(void **state)
{
    const uint32_t sizes[] = {1, VHOST_MAX_QUEUE_SIZE};

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(sizes); i++) {
        struct rig *rig = rig_open(layout | IN_ORDER, sizes[i]);

        for (uint32_t tag = 0; tag < 2 * VHOST_MAX_QUEUE_SIZE + 10; tag++)
            loop_one_frame(rig, tag, 20);
        rig_close(rig);
    }
}

static void jumbo_frames_merge_buffers(void **state)
{
    const uint32_t cases[][2] = {{1524, 1}, {1525, 2}, {9000, 6}, {VHOST_MAX_FRAME, 43}};
    struct rig *rig = rig_open(layout | MERGEABLE, 64);

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        while (ring_room(&rig->rings[RX]) > 0)
            guest_offer(rig, RX, 1536, WHOLE);
        guest_send(rig, TX, i, cases[i][0], WHOLE);
        assert_int_equal(vhost_forward(&rig->link, &rig->cache), 1);
        assert_int_equal(guest_receive(rig, RX, i, cases[i][0]), cases[i][1]);
    }
    rig_close(rig);
}

static void a_merged_frame_waits_for_all_its_buffers(void **state)
{
    struct rig *rig = rig_open(layout | MERGEABLE, 8);

    (void)state;
    guest_offer(rig, RX, HEADER, WHOLE);
    guest_offer(rig, RX, 100, WHOLE);
    assert_int_equal(host_send(rig, RX, 1, 101, 30), 0);
    assert_int_equal(guest_receive(rig, RX, 1, 101), 0);
    guest_offer(rig, RX, 100, WHOLE);
    assert_int_equal(host_send(rig, RX, 1, 101, 30), 1);
    assert_int_equal(guest_receive(rig, RX, 1, 101), 3);
    rig_close(rig);
}

static void a_frame_that_can_never_fit_is_dropped(void **state)
{
    (void)state;
    for (unsigned mergeable = 0; mergeable < 2; mergeable++) {
        struct rig *rig = rig_open(layout | (mergeable ? MERGEABLE : 0), 4);
        uint32_t largest = (mergeable ? 400 : 100) - HEADER;

        for (unsigned i = 0; i < 4; i++)
            guest_offer(rig, RX, 100, WHOLE);
        assert_int_equal(host_send(rig, RX, 1, largest + 1, PACKET_DATA_SIZE), 1);
        assert_int_equal(drops(rig, RX), 1);
        assert_int_equal(host_send(rig, RX, 2, largest, PACKET_DATA_SIZE), 1);
        assert_int_not_equal(guest_receive(rig, RX, 2, largest), 0);
        rig_close(rig);
    }
}

static void a_frame_above_the_limit_is_dropped(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    guest_send(rig, TX, 1, VHOST_MAX_FRAME + 1, WHOLE);
    guest_send(rig, TX, 2, 64, WHOLE);
    assert_int_equal(host_drain(rig, TX), 0);
    assert_int_equal(drops(rig, TX), 1);
    host_receive(rig, TX, frame_bytes(2), 64);
    assert_int_equal(guest_reclaim(rig, TX), 2);
    rig_close(rig);
}

/* The seam falls on every byte of a buffer, and of an indirect table, in both directions. */
static void buffers_and_tables_span_regions(void **state)
{
    const struct shape shapes[] = {WHOLE, {.cuts = 1, .lengths = {5}, .in_table = 2}};
    struct rig *rig = rig_open(layout | INDIRECT, 8);

    (void)state;
    for (unsigned i = 0; i < 2 * 180; i++) {
        rig->next_buffer = SEAM - i / 2;
        guest_send(rig, TX, i, 64, shapes[i % 2]);
        host_receive(rig, TX, frame_bytes(i), 64);
        assert_int_equal(guest_reclaim(rig, TX), 1);
        rig->next_buffer = SEAM - i / 2;
        guest_offer(rig, RX, HEADER + 64, shapes[i % 2]);
        assert_int_equal(host_send(rig, RX, i, 64, 64), 1);
        assert_int_equal(guest_receive(rig, RX, i, 64), 1);
    }
    rig_close(rig);
}

static void one_burst_alternates_between_regions(void **state)
{
    struct rig *rig = rig_open(layout, 32);

    (void)state;
    for (unsigned i = 0; i < VHOST_BURST; i++) {
        rig->next_buffer = (i % 2 ? LOW_REGION : SEAM) + i * 1000;
        guest_send(rig, TX, i, 64, WHOLE);
        guest_offer(rig, RX, 100, WHOLE);
    }
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), VHOST_BURST);
    for (unsigned i = 0; i < VHOST_BURST; i++)
        assert_int_equal(guest_receive(rig, RX, i, 64), 1);
    rig_close(rig);
}

static void a_buffer_may_end_with_its_region(void **state)
{
    const uint64_t address = HOLE - HEADER - 33;
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    ring_offer(&rig->rings[RX], &(struct span){address, HEADER + 33, VRING_DESC_F_WRITE, 0}, 1);
    ring_offer(&rig->rings[TX], &(struct span){address, HEADER + 33, 0, 0}, 1);
    assert_int_equal(host_send(rig, RX, 7, 33, 33), 1);
    host_receive(rig, TX, frame_bytes(7), 33);
    rig_close(rig);
}

static void in_order_uses_one_entry_for_a_burst(void **state)
{
    struct rig *rig = rig_open(layout | IN_ORDER, 64);
    uint32_t written;

    (void)state;
    loop_one_frame(rig, 0, 64);
    for (unsigned i = 0; i < VHOST_BURST + 3; i++)
        guest_send(rig, TX, i, 64, WHOLE);
    assert_int_equal(host_drain(rig, TX), VHOST_BURST);
    assert_non_null(ring_take_used(&rig->rings[TX], &written));
    assert_true(rig->rings[TX].in_batch);
    assert_int_equal(guest_reclaim(rig, TX), VHOST_BURST - 1);
    rig_close(rig);
}

static void queue_pairs_are_separate(void **state)
{
    struct rig *rig = rig_open(layout | VHOST_FEATURE(VIRTIO_NET_F_MQ), 8);
    struct vhost_link second = {.from = rig->queues[VHOST_TX_QUEUE(1)],
                                .to = rig->queues[VHOST_RX_QUEUE(1)]};

    (void)state;
    guest_offer(rig, VHOST_RX_QUEUE(1), 200, WHOLE);
    guest_send(rig, VHOST_TX_QUEUE(1), 1, 100, WHOLE);
    loop_one_frame(rig, 2, 64);
    vhost_queue_stop(rig->queues[RX]);
    assert_int_equal(guest_receive(rig, VHOST_RX_QUEUE(1), 1, 100), 0);
    assert_int_equal(vhost_forward(&second, &rig->cache), 1);
    assert_int_equal(guest_receive(rig, VHOST_RX_QUEUE(1), 1, 100), 1);
    assert_int_equal(vhost_queue_counters(rig->queues[TX]).bytes, 64);
    assert_int_equal(vhost_queue_counters(second.from).bytes, 100);
    rig_close(rig);
}

static void frames_wait_in_the_ring_for_pool_buffers(void **state)
{
    static struct packet *hoard[POOL_PACKETS];
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    for (unsigned i = 0; i < 3; i++)
        guest_send(rig, TX, i, i == 1 ? 3000 : 64, WHOLE);
    assert_true(pool_get(&rig->cache, hoard, POOL_PACKETS));
    assert_int_equal(host_drain(rig, TX), 0);
    pool_put(&rig->cache, hoard, 1);
    assert_int_equal(host_drain(rig, TX), 1);
    assert_int_equal(host_drain(rig, TX), 0);
    assert_int_equal(guest_reclaim(rig, TX), 1);
    for (unsigned i = 1; i < POOL_PACKETS; i++)
        pool_put(&rig->cache, &hoard[i], 1);
    host_receive(rig, TX, frame_bytes(1), 3000);
    host_receive(rig, TX, frame_bytes(2), 64);
    rig_close(rig);
}

static void a_link_holds_what_does_not_fit(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    for (unsigned i = 0; i < 5; i++)
        guest_send(rig, TX, i, 64, WHOLE);
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), 0);
    for (unsigned i = 0; i < 2; i++) {
        guest_offer(rig, RX, 100, WHOLE);
        assert_int_equal(vhost_forward(&rig->link, &rig->cache), 1);
        assert_int_equal(guest_receive(rig, RX, i, 64), 1);
    }
    assert_int_equal(vhost_link_discard(&rig->link, &rig->cache), 3);
    assert_int_equal(drops(rig, RX), 3);
    rig_close(rig);
}

/* Large frames cross the pool in smaller steps, and that must not show. */
static void bursts_stay_whole_when_the_size_changes(void **state)
{
    const uint32_t lengths[] = {64, 1500, 1500, 9000, 9000, 64, 64};
    struct rig *rig = rig_open(layout, 32);

    (void)state;
    for (unsigned round = 0; round < COUNT_OF(lengths); round++) {
        for (unsigned i = 0; i < VHOST_BURST; i++) {
            guest_send(rig, TX, i, lengths[round], WHOLE);
            guest_offer(rig, RX, HEADER + 9000, WHOLE);
        }
        assert_int_equal(vhost_forward(&rig->link, &rig->cache), VHOST_BURST);
        assert_int_equal(rig_interrupts(rig, RX), 1);
        assert_int_equal(guest_reclaim(rig, TX), VHOST_BURST);
        for (unsigned i = 0; i < VHOST_BURST; i++)
            assert_int_equal(guest_receive(rig, RX, i, lengths[round]), 1);
    }
    rig_close(rig);
}

/* RFC 1071 as plainly as it can be written: in network order, a byte at a time. */
static void store_checksum(uint8_t *frame, uint32_t length, uint32_t start, uint32_t offset)
{
    uint32_t sum = 0;

    for (uint32_t i = start; i < length; i++)
        sum = (sum + (frame[i] << ((i - start) % 2 ? 0 : 8))) % 0xffff;
    frame[start + offset] = (0xffff - sum) >> 8;
    frame[start + offset + 1] = (0xffff - sum) & 0xff;
}

static void checksums_are_finished(void **state)
{
    /* Length, start and offset. Some cross the end of a segment at an odd place. */
    const uint16_t cases[][3] = {{60, 34, 6},     {61, 34, 25},    {2, 0, 0},      {9001, 35, 16},
                                 {5000, 2047, 0}, {5000, 4100, 6}, {65535, 54, 16}};
    static uint8_t bytes[HEADER + UINT16_MAX];
    struct rig *rig = rig_open(layout | CHECKSUMS, 32);

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        const uint32_t length = cases[i][0];
        struct virtio_net_hdr_v1 header = {.flags = VIRTIO_NET_HDR_F_NEEDS_CSUM,
                                           .csum_start = cases[i][1],
                                           .csum_offset = cases[i][2]};

        memcpy(bytes, &header, HEADER);
        memcpy(bytes + HEADER, frame_bytes(i), length);
        guest_send_raw(rig, TX, bytes, HEADER + length, WHOLE);
        store_checksum(bytes + HEADER, length, header.csum_start, header.csum_offset);
        host_receive(rig, TX, bytes + HEADER, length);
    }
    rig_close(rig);
}

static void a_checksum_of_zero_is_sent_as_ones(void **state)
{
    const uint8_t bytes[HEADER + 4] = {VIRTIO_NET_HDR_F_NEEDS_CSUM, [HEADER + 2] = 0xff, 0xff};

    (void)state;
    for (unsigned negotiated = 0; negotiated < 2; negotiated++) {
        struct rig *rig = rig_open(layout | (negotiated ? CHECKSUMS : 0), 8);

        guest_send_raw(rig, TX, bytes, sizeof(bytes), WHOLE);
        host_receive(rig, TX, negotiated ? (const uint8_t *)"\xff\xff\xff\xff" : bytes + HEADER, 4);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_round_a_segment),
        cmocka_unit_test(a_header_that_is_nearly_right_is_rewritten),
        cmocka_unit_test(the_smallest_and_largest_rings),
        cmocka_unit_test(jumbo_frames_merge_buffers),
        cmocka_unit_test(a_merged_frame_waits_for_all_its_buffers),
        cmocka_unit_test(a_frame_that_can_never_fit_is_dropped),
        cmocka_unit_test(a_frame_above_the_limit_is_dropped),
        cmocka_unit_test(buffers_and_tables_span_regions),
        cmocka_unit_test(one_burst_alternates_between_regions),
        cmocka_unit_test(a_buffer_may_end_with_its_region),
        cmocka_unit_test(in_order_uses_one_entry_for_a_burst),
        cmocka_unit_test(queue_pairs_are_separate),
        cmocka_unit_test(frames_wait_in_the_ring_for_pool_buffers),
        cmocka_unit_test(a_link_holds_what_does_not_fit),
        cmocka_unit_test(bursts_stay_whole_when_the_size_changes),
        cmocka_unit_test(checksums_are_finished),
        cmocka_unit_test(a_checksum_of_zero_is_sent_as_ones),
    };

    return run_on_both_layouts(tests);
}
