/* SPDX-License-Identifier: BSD-3-Clause */
/* The statistics, on samples whose answers are known. */
#include "measure/race.h"
#include "train/mix.h"

#include "cmocka_all.h"

#include <math.h>

enum {
    TRIALS = 2000
};

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static Estimate sample(GRand *random, double ratio, double spread, guint launches,
                       guint comparisons)
{
    double logs[64];
    for (guint i = 0; i < launches; i++)
        logs[i] = log(ratio) + spread * normal(random);
    return statistics_estimate(logs, launches, comparisons);
}

TEST(t_matches_the_tables)
{
    assert_float_equal(statistics_t(0.95, 1), 12.706, 0.001);
    assert_float_equal(statistics_t(0.95, 2), 4.303, 0.001);
    assert_float_equal(statistics_t(0.95, 7), 2.365, 0.001);
    assert_float_equal(statistics_t(0.99, 30), 2.750, 0.001);
}

TEST(a_worked_example)
{
    const Estimate estimate = statistics_estimate((double[]){0.08, 0.10, 0.12}, 3, 1);
    assert_float_equal(log(estimate.ratio), 0.10, 1e-6);
    assert_float_equal(log(estimate.high), 0.10 + 4.3027 * 0.02 / sqrt(3), 1e-5);
    assert_int_equal(estimate.verdict, VERDICT_FASTER);
    assert_int_equal(statistics_estimate((double[]){0.08, 0.10, 0.12}, 3, 20).verdict,
                     VERDICT_UNCLEAR);
    assert_int_equal(statistics_estimate((double[]){-.08, -.10, -.12}, 3, 1).verdict,
                     VERDICT_SLOWER);
    assert_int_equal(statistics_estimate((double[]){.004, .005, .006}, 3, 1).verdict, VERDICT_SAME);
}

TEST(intervals_cover_the_truth_95_times_in_100)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint launches = 6; launches <= 48; launches *= 2) {
        guint covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            const Estimate estimate = sample(random, 1.07, 0.03, launches, 1);
            covered += estimate.low <= 1.07 && 1.07 <= estimate.high;
        }
        assert_in_range(covered, TRIALS * 0.93, TRIALS * 0.97);
    }
}

TEST(noise_seldom_wins_among_many)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    guint fooled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        gboolean any = FALSE;
        for (int variant = 0; variant < 20; variant++)
            any |= sample(random, 1, 0.1, 12, 20).verdict >= VERDICT_FASTER;
        fooled += any;
    }
    assert_in_range(fooled, TRIALS * 0.02, TRIALS * 0.07);
}

TEST(one_disturbed_launch_is_set_aside)
{
    const double logs[] = {0.05, 0.049, 0.051, 0.05, 0.052, 0.048, 0.05, -2};
    const Estimate estimate = statistics_estimate(logs, G_N_ELEMENTS(logs), 1);
    assert_float_equal(log(estimate.ratio), 0.05, 0.001);
    assert_int_equal(estimate.verdict, VERDICT_FASTER);
}

/* The machine's speed drifts fivefold, and one turn of each launch is interrupted. */
TEST(pairing_removes_drift)
{
    Variant variants[2] = {0};
    Workload workload = {0};
    Race *race = race_new(&workload);
    Lane *lanes[] = {race_enter(race, LANE_VARIANT, &variants[0], NULL),
                     race_enter(race, LANE_VARIANT, &variants[1], NULL)};
    for (race->launches = 0; race->launches < 6; race->launches++)
        for (int lane = 0; lane < 2; lane++) {
            GArray *figures = g_array_new(FALSE, FALSE, sizeof(double));
            for (guint turn = 0; turn < 5; turn++) {
                const double figure = (1 + (turn + race->launches) % 5) * (!lane  ? 1
                                                                           : turn ? 1.1
                                                                                  : 0.2);
                g_array_append_val(figures, figure);
            }
            g_ptr_array_add(lanes[lane]->launches, figures);
        }
    assert_float_equal(race_compare(race, lanes[1], lanes[0], 1).ratio, 1.1, 1e-6);
    workload.lower_is_better = TRUE;
    assert_float_equal(race_compare(race, lanes[1], lanes[0], 1).ratio, 1 / 1.1, 1e-6);
    race_free(race);
}

TEST(weights_become_small_whole_numbers)
{
    guint weights[3];
    mix_whole_weights((double[]){0.5, 0.75, 2.5}, 3, weights);
    assert_memory_equal(weights, ((guint[]){2, 3, 10}), sizeof weights);
    mix_whole_weights((double[]){1e-12, 1, 1}, 3, weights);
    assert_memory_equal(weights, ((guint[]){1, 1000000, 1000000}), sizeof weights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(t_matches_the_tables),
        cmocka_unit_test(a_worked_example),
        cmocka_unit_test(intervals_cover_the_truth_95_times_in_100),
        cmocka_unit_test(noise_seldom_wins_among_many),
        cmocka_unit_test(one_disturbed_launch_is_set_aside),
        cmocka_unit_test(pairing_removes_drift),
        cmocka_unit_test(weights_become_small_whole_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
