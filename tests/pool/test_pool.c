/* SPDX-License-Identifier: BSD-3-Clause */
/* The pool never hands a buffer to two owners, and never loses one. */
#include "pool.h"
#include "ring.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define POOL_SIZE 3001
#define THREADS 4

struct owner {
    struct pool_cache cache;
    struct packet *held[POOL_SIZE];
    size_t held_count;
    unsigned seed;
    uint32_t mark;
    unsigned faults;
};

/* A held buffer carries its owner's mark in `length`, and a free one carries 0. */
static bool take(struct owner *owner, size_t count)
{
    struct packet **packets = &owner->held[owner->held_count];

    if (!pool_get(&owner->cache, packets, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        owner->faults += packets[i]->length != 0;
        packets[i]->length = owner->mark;
    }
    owner->held_count += count;
    return true;
}

static void give_back(struct owner *owner, size_t count)
{
    struct packet **packets = &owner->held[owner->held_count -= count];

    for (size_t i = 0; i < count; i++) {
        owner->faults += packets[i]->length != owner->mark;
        packets[i]->length = 0;
    }
    pool_put(&owner->cache, packets, count);
}

static void *churn(void *argument)
{
    struct owner *owner = argument;

    for (int step = 0; step < 20000; step++) {
        size_t count = rand_r(&owner->seed) % (step % 8 == 0 ? 1200 : 65);

        if (rand_r(&owner->seed) % 2 == 0 && owner->held_count + count <= POOL_SIZE)
            take(owner, count);
        else if (count <= owner->held_count)
            give_back(owner, count);
    }
    give_back(owner, owner->held_count);
    pool_cache_drain(&owner->cache);
    return NULL;
}

static void join_pool(struct owner *owner, struct pool *pool, uint32_t mark)
{
    *owner = (struct owner){.seed = mark, .mark = mark};
    pool_cache_init(&owner->cache, pool);
}

static void every_buffer_can_be_taken_in_any_burst(void **state)
{
    static const size_t bursts[] = {1, 7, 32, POOL_BATCH, POOL_BATCH + 1, 1000, POOL_SIZE};
    static struct owner owner;
    struct pool *pool = pool_create(POOL_SIZE);

    (void)state;
    join_pool(&owner, pool, 1);
    for (size_t i = 0; i < sizeof(bursts) / sizeof(bursts[0]); i++) {
        while (owner.held_count + bursts[i] <= POOL_SIZE)
            assert_true(take(&owner, bursts[i]));
        assert_true(take(&owner, POOL_SIZE - owner.held_count));
        assert_int_equal(pool_available(pool), 0);
        assert_int_equal((uintptr_t)owner.held[i]->data % CACHE_LINE, 0);
        while (owner.held_count > 0)
            give_back(&owner, bursts[i] < owner.held_count ? bursts[i] : owner.held_count);
    }
    assert_int_equal(owner.faults, 0);
    pool_destroy(pool);
}

static void a_get_that_fails_takes_nothing(void **state)
{
    static struct owner owner;
    struct pool *pool = pool_create(10);

    (void)state;
    join_pool(&owner, pool, 1);
    assert_true(take(&owner, 3));
    assert_false(take(&owner, 8));
    assert_false(take(&owner, 2000));
    assert_true(take(&owner, 7));
    assert_false(take(&owner, 1));
    assert_int_equal(owner.faults, 0);
    pool_destroy(pool);
}

static void peeked_buffers_stay_until_they_are_taken(void **state)
{
    static struct pool_cache cache;
    struct pool *pool = pool_create(POOL_BATCH + 2);
    struct packet *peeked[3], *taken[3];

    (void)state;
    pool_cache_init(&cache, pool);
    assert_true(pool_stock(&cache, POOL_BATCH));
    pool_take_peeked(&cache, POOL_BATCH - 1);
    assert_false(pool_stock(&cache, 4));
    assert_true(pool_stock(&cache, 3));
    memcpy(peeked, pool_peek(&cache, 3), sizeof(peeked));
    assert_true(pool_get(&cache, taken, 3));
    assert_memory_equal(peeked, taken, sizeof(taken));
    assert_false(pool_stock(&cache, 1));
    pool_destroy(pool);
}

static void frames_are_freed_with_all_their_segments(void **state)
{
    struct pool *pool = pool_create(4);
    struct pool_cache cache;
    static struct packet *packets[4];

    (void)state;
    pool_cache_init(&cache, pool);
    if (!pool_get(&cache, packets, 4))
        abort();
    packets[0]->next = packets[2];
    packets[2]->next = packets[3];
    packets[1]->next = packets[3]->next = NULL;
    pool_put_frames(&cache, packets, 2);
    pool_cache_drain(&cache);
    assert_int_equal(pool_available(pool), 4);
    pool_destroy(pool);
}

static void threads_share_a_pool(void **state)
{
    static struct owner owners[THREADS];
    struct pool *pool = pool_create(POOL_SIZE);
    pthread_t threads[THREADS];

    (void)state;
    for (int i = 0; i < THREADS; i++) {
        join_pool(&owners[i], pool, i + 1);
        assert_int_equal(pthread_create(&threads[i], NULL, churn, &owners[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(owners[i].faults, 0);
    }
    assert_int_equal(pool_available(pool), POOL_SIZE);
    assert_true(take(&owners[0], POOL_SIZE));
    assert_int_equal(owners[0].faults, 0);
    pool_destroy(pool);
}

static void ring_positions_wrap_around(void **state)
{
    struct ring ring;

    (void)state;
    assert_true(ring_init(&ring, 16));
    ring.put.claimed = ring.put.released = ring.get.claimed = ring.get.released = UINT32_MAX - 2;
    struct ring_span span = ring_claim_put(&ring, 10);
    assert_int_equal(ring_before_wrap(&ring, span), 3);
    assert_int_equal(ring_claim_get(&ring, 1, 16).count, 0);
    ring_release(&ring.put, span);
    assert_int_equal(ring_claim_get(&ring, 11, 16).count, 0);
    assert_int_equal(ring_claim_get(&ring, 1, 16).count, 10);
    ring_destroy(&ring);
}

static void impossible_sizes_are_refused(void **state)
{
    (void)state;
    assert_null(pool_create(0));
    assert_null(pool_create(POOL_MAX_PACKETS + 1));
    assert_int_equal(errno, EINVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_buffer_can_be_taken_in_any_burst),
        cmocka_unit_test(a_get_that_fails_takes_nothing),
        cmocka_unit_test(peeked_buffers_stay_until_they_are_taken),
        cmocka_unit_test(frames_are_freed_with_all_their_segments),
        cmocka_unit_test(threads_share_a_pool),
        cmocka_unit_test(ring_positions_wrap_around),
        cmocka_unit_test(impossible_sizes_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
