/* SPDX-License-Identifier: BSD-3-Clause */
/* Interrupts and kicks: sent when they are wanted, and only then. */
#include "rig.h"

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static void forward_frames(struct rig *rig, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        guest_offer(rig, RX, 100, WHOLE);
        guest_send(rig, TX, i, 64, WHOLE);
    }
    assert_int_equal(vhost_forward(&rig->link, &rig->cache), count);
}

static void collect_frames(struct rig *rig, unsigned count)
{
    assert_int_equal(guest_reclaim(rig, TX), count);
    for (unsigned i = 0; i < count; i++)
        assert_int_equal(guest_receive(rig, RX, i, 64), 1);
}

static void one_interrupt_a_burst_unless_suppressed(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    for (unsigned wanted = 0; wanted < 4; wanted++) {
        ring_enable_interrupts(&rig->rings[RX], wanted & 1);
        ring_enable_interrupts(&rig->rings[TX], wanted & 2);
        forward_frames(rig, 5);
        assert_int_equal(vhost_forward(&rig->link, &rig->cache), 0);
        assert_int_equal(rig_interrupts(rig, RX), wanted & 1);
        assert_int_equal(rig_interrupts(rig, TX), wanted >> 1);
        collect_frames(rig, 5);
    }
    rig_close(rig);
}

static void the_plain_bursts_interrupt_too(void **state)
{
    struct rig *rig = rig_open(layout, 8);

    (void)state;
    assert_int_equal(host_drain(rig, TX) + host_send(rig, RX, 0, 64, 64), 0);
    assert_int_equal(rig_interrupts(rig, TX) + rig_interrupts(rig, RX), 0);
    guest_send(rig, TX, 0, 64, WHOLE);
    guest_offer(rig, RX, 100, WHOLE);
    assert_int_equal(host_drain(rig, TX) + host_send(rig, RX, 0, 64, 64), 2);
    assert_int_equal(rig_interrupts(rig, TX), 1);
    assert_int_equal(rig_interrupts(rig, RX), 1);
    rig_close(rig);
}

/* At every place in two laps of the ring. */
static void the_event_index_picks_its_burst(void **state)
{
    struct rig *rig = rig_open(layout | EVENT_INDEX, 8);

    (void)state;
    for (unsigned round = 0; round < 16 * 7; round++) {
        unsigned skip = round % 7;

        ring_interrupt_after(&rig->rings[RX], skip);
        forward_frames(rig, 3);
        assert_int_equal(rig_interrupts(rig, RX), skip < 3);
        forward_frames(rig, 2);
        assert_int_equal(rig_interrupts(rig, RX), skip == 3 || skip == 4);
        assert_int_equal(guest_reclaim(rig, TX), 5);
        for (unsigned i = 0; i < 5; i++)
            assert_int_equal(guest_receive(rig, RX, i % 3, 64), 1);
    }
    rig_close(rig);
}

/* With EVENT_IDX a split ring's flag means nothing, while a packed ring's still does. */
static void the_flag_under_the_event_index(void **state)
{
    struct rig *rig = rig_open(layout | EVENT_INDEX, 8);

    (void)state;
    ring_interrupt_after(&rig->rings[RX], 0);
    ring_enable_interrupts(&rig->rings[RX], false);
    forward_frames(rig, 1);
    assert_int_equal(rig_interrupts(rig, RX), layout & PACKED ? 0 : 1);
    rig_close(rig);
}

/* The guest may have turned interrupts on during the burst, unseen. */
static void a_doubt_is_settled_before_idling_or_stopping(void **state)
{
    (void)state;
    for (unsigned way = 0; way < 3; way++) {
        struct rig *rig = rig_open(layout, 8);

        ring_enable_interrupts(&rig->rings[RX], false);
        forward_frames(rig, 1);
        ring_enable_interrupts(&rig->rings[RX], true);
        assert_int_equal(rig_interrupts(rig, RX), 0);
        if (way == 0)
            vhost_forward(&rig->link, &rig->cache);
        else if (way == 1)
            vhost_queue_enable_kicks(rig->queues[RX]);
        else
            vhost_queue_stop(rig->queues[RX]);
        assert_int_equal(rig_interrupts(rig, RX), 1);
        vhost_forward(&rig->link, &rig->cache);
        assert_int_equal(rig_interrupts(rig, RX), 0);
        rig_close(rig);
    }
}

static void kicks_are_off_until_asked_for(void **state)
{
    (void)state;
    for (unsigned event_index = 0; event_index < 2; event_index++) {
        struct rig *rig = rig_open(layout | (event_index ? EVENT_INDEX : 0), 8);

        for (unsigned round = 0; round < 20; round++) {
            guest_send(rig, TX, 0, 64, WHOLE);
            assert_false(ring_needs_kick(&rig->rings[TX]));
            assert_false(vhost_queue_enable_kicks(rig->queues[TX]));
            assert_int_equal(host_drain(rig, TX), 1);
            assert_true(vhost_queue_enable_kicks(rig->queues[TX]));
            guest_send(rig, TX, 0, 64, WHOLE);
            assert_true(ring_needs_kick(&rig->rings[TX]));
            vhost_queue_disable_kicks(rig->queues[TX]);
            assert_int_equal(host_drain(rig, TX), 1);
            assert_int_equal(guest_reclaim(rig, TX), 2);
        }
        rig_close(rig);
    }
}

static atomic_bool finished;

static void *poll_link(void *argument)
{
    struct rig *rig = argument;

    while (!finished)
        if (vhost_forward(&rig->link, &rig->cache) == 0)
            sched_yield();
    return NULL;
}

/* As Linux does: interrupts on, a fence, one more look, and then sleep. */
static bool sleep_for_frame(struct rig *rig, uint32_t tag)
{
    struct pollfd call = {.fd = rig->calls[RX], .events = POLLIN};

    ring_enable_interrupts(&rig->rings[RX], true);
    if (rig->features & EVENT_INDEX)
        ring_interrupt_after(&rig->rings[RX], 0);
    atomic_thread_fence(memory_order_seq_cst);
    while (!guest_receive(rig, RX, tag, 64)) {
        if (poll(&call, 1, 20000) != 1)
            return false;
        rig_interrupts(rig, RX);
    }
    ring_enable_interrupts(&rig->rings[RX], false);
    return true;
}

static void a_sleeping_guest_is_always_woken(void **state)
{
    (void)state;
    for (unsigned event_index = 0; event_index < 2; event_index++) {
        struct rig *rig = rig_open(layout | (event_index ? EVENT_INDEX : 0), 8);
        bool woken = true;
        pthread_t thread;

        finished = false;
        assert_int_equal(pthread_create(&thread, NULL, poll_link, rig), 0);
        for (uint32_t tag = 0; tag < 1000 && woken; tag++) {
            guest_reclaim(rig, TX);
            guest_offer(rig, RX, 100, WHOLE);
            guest_send(rig, TX, tag, 64, WHOLE);
            /* Moves the guest's decision to sleep across the back end's burst. */
            for (volatile unsigned delay = tag; delay > 0; delay--)
                continue;
            woken = sleep_for_frame(rig, tag);
        }
        finished = true;
        pthread_join(thread, NULL);
        assert_true(woken);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_interrupt_a_burst_unless_suppressed),
        cmocka_unit_test(the_plain_bursts_interrupt_too),
        cmocka_unit_test(the_event_index_picks_its_burst),
        cmocka_unit_test(the_flag_under_the_event_index),
        cmocka_unit_test(a_doubt_is_settled_before_idling_or_stopping),
        cmocka_unit_test(kicks_are_off_until_asked_for),
        cmocka_unit_test(a_sleeping_guest_is_always_woken),
    };

    return run_on_both_layouts(tests);
}
