/* SPDX-License-Identifier: BSD-3-Clause */
/* What pktpgo works out from little: a counter's rate, the time left, and a mistyped name. */
#include "base/forecast.h"
#include "base/nearest.h"
#include "host/counter.h"

#include "cmocka_all.h"

#include <math.h>

static double rate_of(const Reading *readings, guint count)
{
    Counter counter = {0};
    for (guint i = 0; i < count; i++)
        counter_note(&counter, readings[i].time, readings[i].total);
    return counter_rate(&counter, NULL);
}

TEST(a_rate_leaves_out_the_time_before_the_first_packet_and_after_the_last_reading)
{
    const Reading readings[] = {{1, NAN}, {2, 0}, {5, 100}, {6, 300}, {7, 500}, {9, 500}};
    assert_float_equal(rate_of(readings, G_N_ELEMENTS(readings)), 200, 1e-9);
    assert_true(isnan(rate_of(readings, 3)));
}

TEST(of_one_printing_the_last_match_counts)
{
    const Reading ports_then_total[] = {{1, 40}, {1.01, 100}, {2, 80}, {2.01, 200}};
    assert_float_equal(rate_of(ports_then_total, 4), 100, 1e-6);
}

TEST(a_figure_that_falls_is_no_counter)
{
    const Reading readings[] = {{1, 100}, {2, 90}, {3, 200}};
    assert_true(isnan(rate_of(readings, 2)));
    assert_true(isnan(rate_of(readings, 3)));
}

TEST(the_time_left_is_unknown_until_a_build_has_counted_its_files)
{
    Forecast forecast = {0};
    Activity *plain = forecast_kind(&forecast, "build"), *hot = forecast_kind(&forecast, "hot");
    *plain = (Activity){"build", .left = 1, .builds = 1};
    *hot = (Activity){"hot", .left = 10, .builds = 0.2};
    forecast.current = plain;
    assert_true(forecast_seconds_left(&forecast, 5) < 0);
    plain->begun = 0.25;
    assert_float_equal(forecast_seconds_left(&forecast, 25), 75 + 200, 1e-6);
    *plain = (Activity){"build", .timed = 1, .builds = 1, .seconds = 50};
    assert_float_equal(forecast_seconds_left(&forecast, 0), 100, 1e-6);
}

TEST(only_a_near_name_is_suggested)
{
    const char *const *known = WORDS("run", "tune", "train", "bench");
    assert_string_equal(did_you_mean_one_of("trian", known), ". Did you mean 'train'?");
    assert_string_equal(did_you_mean_one_of("TUNE", known), ". Did you mean 'tune'?");
    assert_string_equal(did_you_mean_one_of("benchmark", known), ". Did you mean 'bench'?");
    assert_string_equal(did_you_mean_one_of("polish", known), "");
    assert_string_equal(did_you_mean_one_of("", known), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_rate_leaves_out_the_time_before_the_first_packet_and_after_the_last_reading),
        cmocka_unit_test(of_one_printing_the_last_match_counts),
        cmocka_unit_test(a_figure_that_falls_is_no_counter),
        cmocka_unit_test(the_time_left_is_unknown_until_a_build_has_counted_its_files),
        cmocka_unit_test(only_a_near_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
