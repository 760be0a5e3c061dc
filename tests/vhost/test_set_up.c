/* SPDX-License-Identifier: BSD-3-Clause */
/* Setting devices up, changing them under traffic, and the settings that are refused. */
#include "rig.h"

static void queue_numbers_have_limits(void **state)
{
    struct vhost_device *device = vhost_device_create(VHOST_MAX_QUEUE_PAIRS);

    (void)state;
    assert_null(vhost_device_create(0));
    assert_null(vhost_device_create(VHOST_MAX_QUEUE_PAIRS + 1));
    assert_non_null(vhost_device_queue(device, 2 * VHOST_MAX_QUEUE_PAIRS - 1));
    assert_null(vhost_device_queue(device, 2 * VHOST_MAX_QUEUE_PAIRS));
    assert_false(vhost_queue_is_configured(vhost_device_queue(device, 3)));
    assert_false(vhost_queue_start(vhost_device_queue(device, 3)));
    vhost_device_break(device, "a later reason");
    assert_string_equal(vhost_device_fault(device),
                        "queue 3: it was started without memory, size or addresses");
    vhost_device_destroy(device);
}

static void bad_regions_are_refused(void **state)
{
    const struct guest_region bad[] = {
        {.guest_address = 0x9000, .size = 0},
        {.guest_address = UINT64_MAX - 9, .size = 11},
        {.guest_address = 0x9000, .user_address = UINT64_MAX - 9, .size = 11},
        {.guest_address = 0x1fff, .size = 1},
        {.guest_address = 0, .size = 0x1001},
    };
    struct guest_region good = {.guest_address = 0x1000, .size = 0x1000};
    struct guest_memory memory = {0};

    (void)state;
    assert_null(guest_memory_add(&memory, &good));
    for (unsigned i = 0; i < COUNT_OF(bad); i++)
        assert_non_null(guest_memory_add(&memory, &bad[i]));
    for (unsigned count = 2; count <= GUEST_MEMORY_MAX_REGIONS + 1; count++) {
        good.guest_address += good.size;
        assert_int_equal(!guest_memory_add(&memory, &good), count <= GUEST_MEMORY_MAX_REGIONS);
    }
}

static void sizes_have_limits(void **state)
{
    const uint32_t sizes[] = {0, VHOST_MAX_QUEUE_SIZE + 1, 0x10008};

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(sizes); i++) {
        struct rig *rig = rig_open(layout, 8);

        vhost_queue_stop(rig->queues[TX]);
        assert_false(vhost_queue_set_size(rig->queues[TX], sizes[i]));
        rig_close_broken(rig, "is not from 1 to 32768");
    }
}

static void size_and_base_must_suit_the_layout(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    vhost_queue_stop(rig->queues[TX]);
    assert_true(vhost_queue_set_size(rig->queues[TX], 6));
    assert_true(vhost_queue_set_base(rig->queues[TX], 0x8006));
    assert_false(vhost_queue_start(rig->queues[TX]));
    rig_close_broken(rig, layout & PACKED ? "base 6 is past a ring of 6" : "not a power of two");
}

static void a_running_queue_keeps_its_settings(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    assert_true(vhost_queue_set_size(rig->queues[TX], 8));
    assert_true(vhost_queue_start(rig->queues[TX]));
    assert_false(vhost_queue_set_size(rig->queues[TX], 16));
    rig_close_broken(rig, "the size changed while it runs");

    rig = rig_open(layout, 8);
    assert_false(vhost_queue_set_base(rig->queues[TX], 1));
    rig_close_broken(rig, "the base was set while it runs");

    rig = rig_open(layout, 8);
    assert_false(vhost_device_set_features(rig->device, layout ^ PACKED));
    rig_close_broken(rig, "features 0x400000000 changed while it runs");

    rig = rig_open(layout, 8);
    assert_false(vhost_device_set_features(rig->device, VHOST_FEATURE(VIRTIO_NET_F_HOST_TSO4)));
    rig_close_broken(rig, "features 0x800 were not offered");
}

/* Moves one area of a running ring, and returns whether that was accepted. */
static bool move_area(struct rig *rig, unsigned area, uint64_t address)
{
    struct vhost_ring_addresses ring = rig_ring_addresses(rig, TX);
    uint64_t *const areas[] = {&ring.descriptors, &ring.driver_area, &ring.device_area};

    *areas[area] = address;
    return vhost_queue_set_addresses(rig->queues[TX], &ring);
}

static void ring_areas_must_be_mapped_and_aligned(void **state)
{
    /* Of a ring of 8 with EVENT_IDX: the last place in a region where each area fits. */
    const uint32_t sizes[2][3] = {{128, 22, 72}, {128, 4, 4}};
    const uint32_t alignments[2][3] = {{16, 2, 4}, {16, 4, 4}};
    const bool packed = layout & PACKED;

    (void)state;
    for (unsigned area = 0; area < 3; area++) {
        uint64_t last = USER_ADDRESS(HOLE) - sizes[packed][area];
        const uint64_t bad[] = {last + alignments[packed][area], RING_REGION, UINT64_MAX - 15,
                                last - alignments[packed][area] / 2};

        for (unsigned i = 0; i < COUNT_OF(bad); i++) {
            struct rig *rig = rig_open(layout | EVENT_INDEX, 8);

            assert_true(move_area(rig, area, last));
            assert_false(move_area(rig, area, bad[i]));
            assert_false(vhost_queue_is_running(rig->queues[TX]));
            rig_close_broken(rig, i < 3 ? "is not within one memory region" : "is not aligned");
        }
    }
}

static void memory_is_replaced_under_traffic(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    loop_one_frame(rig, 0, 64);
    guest_offer(rig, RX, 100, WHOLE);
    guest_send(rig, TX, 1, 64, WHOLE);
    memory_move(&rig->memory);
    assert_true(vhost_device_set_memory(rig->device, &rig->memory));
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), 1);
    assert_int_equal(guest_receive(rig, RX, 1, 64), 1);
    rig_close(rig);
}

static void nothing_stale_survives_a_new_table(void **state)
{
    (void)state;
    for (unsigned lost = 0; lost < REGION_COUNT; lost += 2) {
        struct rig *rig = rig_open(layout, 8);
        struct guest_memory rest = {0};

        loop_one_frame(rig, 0, 64);
        guest_send(rig, TX, 1, 64, WHOLE);
        for (unsigned i = 0; i < REGION_COUNT; i++)
            assert_true(i == lost || !guest_memory_add(&rest, &rig->memory.regions[i]));
        assert_int_equal(vhost_device_set_memory(rig->device, &rest), lost == 0);
        assert_int_equal(host_drain(rig, TX), 0);
        rig_close_broken(rig, lost == 0 ? "a buffer reaches" : "is not within one memory region");
    }
}

static void a_stopped_queue_goes_on_from_its_base(void **state)
{
    struct rig *rig = rig_open(layout, 8);
    struct vhost_queue *queue = rig->queues[TX];

    (void)state;
    assert_int_equal(vhost_queue_base(queue), layout & PACKED ? 0x80008000 : 0);
    for (unsigned i = 0; i < 11; i++)
        loop_one_frame(rig, i, 64);
    vhost_queue_stop(queue);
    guest_send(rig, TX, 11, 64, WHOLE);
    assert_int_equal(host_drain(rig, TX), 0);
    assert_int_equal(vhost_queue_base(queue), layout & PACKED ? 0x30003 : 11);
    /* After a reconnect a front end may send 0 for a split ring; the ring knows better. */
    assert_true(vhost_queue_set_base(queue, layout & PACKED ? 3 : 0));
    assert_true(vhost_queue_start(queue));
    host_receive(rig, TX, frame_bytes(11), 64);
    assert_int_equal(guest_reclaim(rig, TX), 1);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest without_rings[] = {
        cmocka_unit_test(queue_numbers_have_limits),
        cmocka_unit_test(bad_regions_are_refused),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_have_limits),
        cmocka_unit_test(size_and_base_must_suit_the_layout),
        cmocka_unit_test(a_running_queue_keeps_its_settings),
        cmocka_unit_test(ring_areas_must_be_mapped_and_aligned),
        cmocka_unit_test(memory_is_replaced_under_traffic),
        cmocka_unit_test(nothing_stale_survives_a_new_table),
        cmocka_unit_test(a_stopped_queue_goes_on_from_its_base),
    };

    return cmocka_run_group_tests(without_rings, NULL, NULL) || run_on_both_layouts(tests);
}
