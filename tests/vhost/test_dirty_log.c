/* SPDX-License-Identifier: BSD-3-Clause */
/* Dirty-page logging: the log must name the pages that were written, and no others. */
#include "rig.h"

#include <string.h>

#define PAGE VHOST_LOG_PAGE_SIZE
#define LOG_BYTES ((RING_REGION + REGION_SIZE) / PAGE / 8)

static uint8_t bitmap[LOG_BYTES];
static uint8_t snapshot[REGION_COUNT][REGION_SIZE];

static bool is_marked(uint64_t address)
{
    return bitmap[address / PAGE / 8] >> (address / PAGE % 8) & 1;
}

static unsigned marked_pages(void)
{
    unsigned count = 0;

    for (size_t i = 0; i < LOG_BYTES; i++)
        count += __builtin_popcount(bitmap[i]);
    return count;
}

/* Logging is turned on while the queues run, as in a migration. */
static struct rig *open_logging(uint64_t features)
{
    struct rig *rig = rig_open(layout | features, 64);

    memset(bitmap, 0, sizeof(bitmap));
    vhost_device_set_log(rig->device, bitmap, sizeof(bitmap));
    assert_true(vhost_device_set_features(rig->device, rig->features | LOG_ALL));
    return rig;
}

static void take_snapshot(const struct rig *rig)
{
    memset(bitmap, 0, sizeof(bitmap));
    for (unsigned i = 0; i < REGION_COUNT; i++)
        memcpy(snapshot[i], rig->memory.regions[i].host, REGION_SIZE);
}

static void expect_log_of_changes(const struct rig *rig)
{
    unsigned changes = 0;

    for (unsigned i = 0; i < REGION_COUNT; i++) {
        const struct guest_region *region = &rig->memory.regions[i];

        for (size_t at = 0; at < REGION_SIZE; at += PAGE) {
            bool changed = memcmp(&snapshot[i][at], region->host + at, PAGE) != 0;

            assert_int_equal(is_marked(region->guest_address + at), changed);
            changes += changed;
        }
    }
    assert_int_not_equal(changes, 0);
    assert_int_equal(marked_pages(), changes);
}

static void frames_and_rings_are_logged(void **state)
{
    const struct shape shapes[] = {WHOLE, {3, {7, 0, 5000}, 0}, {2, {12, 4096}, 2}};
    const uint32_t lengths[] = {64, 1500, 9000, 30000, 100, 64};
    struct rig *rig = open_logging(MERGEABLE | INDIRECT | IN_ORDER);

    (void)state;
    for (unsigned i = 0; i < COUNT_OF(lengths); i++)
        guest_send(rig, TX, i, lengths[i], shapes[i % 3]);
    rig->next_buffer = SEAM - 3 * 13000 + 5000;
    for (unsigned i = 0; i < 12; i++)
        guest_offer(rig, RX, 13000, shapes[i % 3]);
    take_snapshot(rig);
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), COUNT_OF(lengths));
    expect_log_of_changes(rig);
    for (unsigned i = 0; i < COUNT_OF(lengths); i++)
        assert_int_not_equal(guest_receive(rig, RX, i, lengths[i]), 0);
    rig_close(rig);
}

/* Deep in a large ring, a split ring's index and entry lie on different pages. */
static void each_page_of_a_ring_is_logged(void **state)
{
    struct rig *rig = rig_open(layout, 1024);

    (void)state;
    for (unsigned i = 0; i < 700; i++)
        loop_one_frame(rig, i, 20);
    assert_true(vhost_device_set_features(rig->device, rig->features | LOG_ALL));
    vhost_device_set_log(rig->device, bitmap, sizeof(bitmap));
    guest_send(rig, TX, 0, 64, WHOLE);
    take_snapshot(rig);
    assert_int_equal(host_drain(rig, TX), 1);
    expect_log_of_changes(rig);
    assert_int_equal(marked_pages(), layout & PACKED ? 1 : 2);
    rig_close(rig);
}

static void asking_for_kicks_is_logged(void **state)
{
    (void)state;
    for (unsigned event_index = 0; event_index < 2; event_index++) {
        struct rig *rig = open_logging(event_index ? EVENT_INDEX : 0);

        take_snapshot(rig);
        assert_true(vhost_queue_enable_kicks(rig->queues[TX]));
        expect_log_of_changes(rig);
        rig_close(rig);
    }
}

static void only_what_is_asked_for_is_logged(void **state)
{
    struct rig *rig = open_logging(0);

    (void)state;
    for (unsigned queue = RX; queue <= TX; queue++) {
        struct vhost_ring_addresses addresses = rig_ring_addresses(rig, queue);

        addresses.log_writes = false;
        assert_true(vhost_queue_set_addresses(rig->queues[queue], &addresses));
    }
    loop_one_frame(rig, 0, 64);
    assert_true(is_marked(LOW_REGION));
    assert_int_equal(marked_pages(), 1);

    memset(bitmap, 0, sizeof(bitmap));
    assert_true(vhost_device_set_features(rig->device, rig->features));
    loop_one_frame(rig, 1, 64);
    vhost_device_set_log(rig->device, NULL, 0);
    assert_true(vhost_device_set_features(rig->device, rig->features | LOG_ALL));
    loop_one_frame(rig, 2, 64);
    assert_int_equal(marked_pages(), 0);
    rig_close(rig);
}

static void a_log_that_is_too_small_is_not_overrun(void **state)
{
    struct rig *rig = open_logging(0);

    (void)state;
    vhost_device_set_log(rig->device, bitmap, LOW_REGION / PAGE / 8);
    guest_offer(rig, RX, 100, WHOLE);
    host_send(rig, RX, 0, 64, 64);
    assert_int_equal(marked_pages(), 0);
    rig_close_broken(rig, "the dirty log is too small");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_rings_are_logged),
        cmocka_unit_test(each_page_of_a_ring_is_logged),
        cmocka_unit_test(asking_for_kicks_is_logged),
        cmocka_unit_test(only_what_is_asked_for_is_logged),
        cmocka_unit_test(a_log_that_is_too_small_is_not_overrun),
    };

    return run_on_both_layouts(tests);
}
