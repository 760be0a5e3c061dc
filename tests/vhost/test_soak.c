/* SPDX-License-Identifier: BSD-3-Clause */
/* Random frames, in buffers of random shapes, under every combination of features. */
#include "random.h"
#include "rig.h"

#define FRAMES 2500
#define LARGEST 5000

struct soak {
    struct rig *rig;
    uint64_t random;
    uint32_t lengths[FRAMES];
    unsigned sent, reclaimed, received;
    uint64_t bytes;
};

/* Mostly whole buffers, so that runs of them alternate with the general path. */
static struct shape random_shape(uint64_t *random)
{
    struct shape shape = {0};

    if (random_below(random, 6) != 0)
        return shape;
    shape.cuts = random_below(random, CHAIN_LIMIT);
    for (unsigned i = 0; i < shape.cuts; i++)
        shape.lengths[i] = random_below(random, random_below(random, 2) ? 14 : 900);
    if (random_below(random, 2))
        shape.in_table = random_below(random, shape.cuts + 2);
    return shape;
}

static void send_some(struct soak *soak)
{
    unsigned count = random_below(&soak->random, 50);

    for (; count > 0 && soak->sent < FRAMES && ring_room(&soak->rig->rings[TX]) >= CHAIN_LIMIT;
         count--) {
        uint32_t limit = random_below(&soak->random, 8) ? 300 : LARGEST;
        uint32_t length = 1 + random_below(&soak->random, limit);

        soak->lengths[soak->sent] = length;
        soak->bytes += length;
        guest_send(soak->rig, TX, soak->sent++, length, random_shape(&soak->random));
    }
}

static void offer_some(struct soak *soak)
{
    unsigned count = random_below(&soak->random, 50);

    for (; count > 0 && ring_room(&soak->rig->rings[RX]) >= CHAIN_LIMIT; count--) {
        uint32_t capacity = soak->rig->features & MERGEABLE
                                ? 600 + random_below(&soak->random, 2000)
                                : HEADER + LARGEST;

        guest_offer(soak->rig, RX, capacity, random_shape(&soak->random));
    }
}

static void check_counters(const struct soak *soak, unsigned queue)
{
    struct vhost_counters counters = vhost_queue_counters(soak->rig->queues[queue]);

    assert_int_equal(counters.packets, FRAMES);
    assert_int_equal(counters.bytes, soak->bytes);
    assert_int_equal(counters.drops, 0);
}

static void soak_with(uint64_t features, uint32_t ring_size)
{
    struct rig *rig = rig_open(features | INDIRECT, ring_size);
    struct soak soak = {.rig = rig, .random = features + ring_size};

    rig->next_buffer = SEAM - 100000;
    for (unsigned turn = 0; soak.received < FRAMES; turn++) {
        assert_in_range(turn, 0, FRAMES);
        send_some(&soak);
        offer_some(&soak);
        assert_in_range(vhost_forward(&rig->link, &rig->cache), 0, VHOST_BURST);
        soak.reclaimed += guest_reclaim(rig, TX);
        while (soak.received < soak.sent &&
               guest_receive(rig, RX, soak.received, soak.lengths[soak.received]))
            soak.received++;
    }
    assert_int_equal(soak.reclaimed, FRAMES);
    check_counters(&soak, TX);
    check_counters(&soak, RX);
    rig_close(rig);
}

static void every_combination_of_features(void **state)
{
    const uint64_t optional[] = {PACKED, MERGEABLE, IN_ORDER, EVENT_INDEX, CHECKSUMS};

    (void)state;
    for (unsigned choice = 0; choice < 1 << COUNT_OF(optional); choice++) {
        uint64_t features = MODERN;

        for (unsigned i = 0; i < COUNT_OF(optional); i++)
            features |= choice >> i & 1 ? optional[i] : 0;
        soak_with(features, 64);
    }
}

static void legacy_guests(void **state)
{
    (void)state;
    soak_with(VHOST_FEATURE(VIRTIO_F_ANY_LAYOUT), 64);
    soak_with(VHOST_FEATURE(VIRTIO_F_ANY_LAYOUT) | MERGEABLE, 64);
}

static void a_packed_ring_of_any_size(void **state)
{
    (void)state;
    soak_with(MODERN | PACKED | MERGEABLE, 75);
    soak_with(MODERN | PACKED | IN_ORDER, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_of_features),
        cmocka_unit_test(legacy_guests),
        cmocka_unit_test(a_packed_ring_of_any_size),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
