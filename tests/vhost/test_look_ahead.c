/* SPDX-License-Identifier: BSD-3-Clause */
/* A queue fetches ahead only while its guest's buffers take long to come round again. */
#include "look_ahead.h"

#include "../unit/cmocka_all.h"

enum {
    FRAMES = 1 << 16,
    RUN = 4
};

/* Sends frames from so many buffers in turn, and gives the share of runs that were fetched. */
static double share_fetched(struct vhost_queue *queue, size_t buffers, uint32_t length)
{
    static uint8_t memory[FRAMES];
    double fetched = 0;

    for (size_t frame = 0; frame < FRAMES;) {
        struct run run;

        for (size_t i = 0; i < RUN; i++, frame++) {
            run.payloads[i] = memory + frame % buffers;
            run.used[i].len = NET_HEADER_SIZE + length;
        }
        look_ahead(queue, &run, RUN);
        fetched += queue->watch.is_far;
    }
    return fetched * RUN / FRAMES;
}

TEST(it_follows_the_guest)
{
    struct vhost_queue queue = {0};

    assert_true(share_fetched(&queue, 16384, 64) == 0);
    assert_true(share_fetched(&queue, 256, 1500) < 0.01);
    assert_true(share_fetched(&queue, 16384, 1500) > 0.95);
    assert_true(share_fetched(&queue, 31, 1500) < 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_follows_the_guest)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
