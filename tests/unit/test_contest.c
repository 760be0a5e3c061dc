/* SPDX-License-Identifier: BSD-3-Clause */
/* The whole procedure of a run, from its stopping rule to what it delivers, on simulated builds
 * whose true speeds are known. The clock is simulated too. */
#include "base/kept.h"
#include "race/contest.h"

#include "cmocka_all.h"

#include <math.h>

enum {
    WORKLOADS = 2,
    REPORTS = 600
};

typedef double (*Speed)(const Variant *variant, const Race *race);

typedef struct {
    double spread; /* of a launch's luck; 0 for no noise of any kind */
    double seconds;
    guint least_launches;
} Conditions;

typedef struct {
    Track track;
    Speed speed;
    double spread, drift;
    GHashTable *luck;
} Simulation;

static double simulated_time;

static double clock_now(void)
{
    return simulated_time;
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Student's t with three degrees of freedom. */
static double heavy_tailed(GRand *random)
{
    const double top = normal(random);
    return top /
           sqrt((pow(normal(random), 2) + pow(normal(random), 2) + pow(normal(random), 2)) / 3);
}

/* A layout's luck lasts for a launch, and one launch in 25 is disturbed throughout. */
static gboolean arrange(Track *track, const GPtrArray *races, const Launch *launch G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED)
{
    const Simulation *simulation = (Simulation *)track;
    FOR_EACH(const Race *, race, races)
        FOR_EACH(Contestant *, contestant, race->contestants) {
            const double luck = simulation->spread * (heavy_tailed(track->random) -
                                                      10 * (g_rand_double(track->random) < 0.04));
            g_hash_table_insert(simulation->luck, contestant, g_memdup2(&luck, sizeof luck));
        }
    return TRUE;
}

/* The machine's speed wanders, and swings by a factor of two; one slice in ten is interrupted. */
static gboolean slice(Track *track, Race *race, Contestant *contestant, double *figure,
                      GError **error G_GNUC_UNUSED)
{
    Simulation *simulation = (Simulation *)track;
    simulated_time += 0.01;
    *figure = 100 * simulation->speed(contestant->subject, race);
    if (simulation->spread == 0)
        return TRUE;
    simulation->drift += 0.1 * simulation->spread * normal(track->random);
    const double interruption =
        g_rand_double(track->random) < 0.1 ? g_rand_double(track->random) : 0;
    *figure *= exp(*(double *)g_hash_table_lookup(simulation->luck, contestant) +
                   simulation->drift + 0.35 * sin(simulated_time / 20) +
                   simulation->spread * heavy_tailed(track->random) - interruption);
    return TRUE;
}

/* Each of two copy modes without a profile, with the mix and with each workload's own. */
static const GPtrArray *all_variants(void)
{
    static GPtrArray *variants;
    if (variants)
        return variants;
    const Variant *baseline = variant_of(
        (Variant){KEPT(Source, .uses_dpdk = TRUE), KEPT(Compiler, .name = "cc"),
                  KEPT(Settings, "", kept(strings_new()), kept(strings_new())), .copy = "rte"});
    variants = kept_list();
    for (const char *const *copy = WORDS("rte", "cc"); *copy; copy++) {
        variants_add(variants, variant_with_copy(baseline, *copy));
        for (const char *const *profile = WORDS("mix", "small", "large"); *profile; profile++)
            variants_add(variants,
                         variant_with_profile(variant_with_copy(baseline, *copy), *profile));
    }
    return variants;
}

static const Variant *variant_named(const char *id)
{
    FOR_EACH(const Variant *, variant, all_variants())
        if (g_str_equal(variant->id, id))
            return variant;
    fail_msg("no variant %s", id);
    return NULL;
}

static Contest *simulate(Speed speed, Conditions conditions, guint seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GHashTable) luck = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Simulation simulation = {{arrange, .slice = slice, .clock = clock_now, .random = random},
                             speed,
                             conditions.spread,
                             0,
                             luck};
    GPtrArray *workloads = kept_list();
    for (const char *const *name = WORDS("small", "large"); *name; name++)
        g_ptr_array_add(workloads, KEPT(Workload, .name = (char *)*name, .serve = (char *)"",
                                        .peers = section_new("", NULL, "")));
    Contest *contest = contest_new(&simulation.track, workloads, report_new());
    assert_true(contest_decide(
        contest, all_variants(), "mix",
        (Schedule){conditions.seconds, .least_launches = conditions.least_launches}, NULL));
    contest_settle(contest);
    return contest;
}

typedef struct {
    guint false_reports, intervals, covered, verdicts, gains_delivered, stopped_early;
    gboolean is_false;
} Score;

static void score(Score *score, Estimate estimate, double truth)
{
    const gboolean is_true[] = {[VERDICT_UNCLEAR] = TRUE,
                                [VERDICT_SAME] = fabs(truth - 1) <= SAME_WITHIN,
                                [VERDICT_FASTER] = truth > 1,
                                [VERDICT_SLOWER] = truth < 1};
    score->is_false |= !is_true[estimate.verdict];
    score->verdicts += estimate.verdict != VERDICT_UNCLEAR;
    score->intervals++;
    score->covered += estimate.low <= truth && truth <= estimate.high;
}

static double true_ratio(Speed speed, const char *workload, const char *a, const char *b)
{
    const Race race = {.stage = "measure", .name = workload};
    return speed(variant_named(a), &race) / speed(variant_named(b), &race);
}

static void score_report(Score *total, Speed speed, const Report *report)
{
    total->is_false = FALSE;
    for (const GPtrArray *const *rows =
             (const GPtrArray *[]){report->results, report->winners, NULL};
         *rows; rows++)
        FOR_EACH(const Result *, row, *rows)
            if (!g_str_equal(row->variant, row->baseline))
                score(total, row->estimate,
                      true_ratio(speed, row->workload, row->variant, row->baseline));
    FOR_EACH(const Comparison *, row, report->comparisons)
        score(total, row->estimate, true_ratio(speed, row->workload, row->variant, row->against));
    FOR_EACH(const Comparison *, row, report->controls)
        score(total, row->estimate, 1);
    const char *delivered = report->delivered->variant;
    if (report->delivered->gain.ratio > 0)
        score(total, report->delivered->gain,
              sqrt(true_ratio(speed, "small", delivered, "cc.rte") *
                   true_ratio(speed, "large", delivered, "cc.rte")));
    total->gains_delivered += report->delivered->gain.ratio > 0;
    total->false_reports += total->is_false;
    total->stopped_early += report->results && ((Result *)report->results->pdata[0])->launches < 40;
}

/* Coverage may fall short of 95% by the simulation's own error, and no more. */
static Score expect_honest(Speed speed, Conditions conditions)
{
    Score total = {0};
    for (guint seed = 1; seed <= REPORTS; seed++)
        score_report(&total, speed, simulate(speed, conditions, seed)->report);
    print_message(
        "false reports %.1f%%, coverage %.1f%%, verdicts %.0f%%, gains %u, stopped early %u\n",
        100.0 * total.false_reports / REPORTS, 100.0 * total.covered / total.intervals,
        100.0 * total.verdicts / total.intervals, total.gains_delivered, total.stopped_early);
    assert_in_range(total.false_reports, 0, REPORTS * 5 / 100);
    assert_in_range(1000.0 * total.covered / total.intervals, 946, 975);
    return total;
}

static double all_alike(const Variant *variant G_GNUC_UNUSED, const Race *race G_GNUC_UNUSED)
{
    return 1;
}

/* The copy's loss lies just outside "same". */
static double pgo_pays(const Variant *variant, const Race *race G_GNUC_UNUSED)
{
    return (variant->profile ? 1.1 : 1) * (g_str_equal(variant->copy, "cc") ? 0.979 : 1);
}

TEST(noise_is_seldom_a_verdict_or_a_winner)
{
    const Conditions all[] = {{0.03, 0, 6}, {0.03, 0, 8}, {0.03, 40, 8}};
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        assert_in_range(expect_honest(all_alike, all[i]).gains_delivered, 0, REPORTS * 2 / 100);
}

TEST(stopping_on_precise_controls_keeps_the_promises)
{
    assert_in_range(expect_honest(all_alike, (Conditions){0.005, 1000, 8}).stopped_early,
                    REPORTS / 2, REPORTS);
    const Score real = expect_honest(pgo_pays, (Conditions){0.005, 1000, 8});
    assert_in_range(real.gains_delivered, REPORTS * 99 / 100, REPORTS);
    assert_in_range(real.verdicts, real.intervals * 2 / 3, real.intervals);
}

TEST(a_real_gain_is_found_through_the_noise)
{
    assert_in_range(expect_honest(pgo_pays, (Conditions){0.02, 60, 8}).gains_delivered,
                    REPORTS * 85 / 100, REPORTS);
}

static const Delivered *delivered_by(Speed speed)
{
    return simulate(speed, (Conditions){0, 0, 3}, 1)->report->delivered;
}

static const char *delivered_for(const Delivered *delivered, const char *workload)
{
    return ((const NamedText *)fact_named(delivered->workloads, workload))->text;
}

static double lucky_at_first(const Variant *variant, const Race *race)
{
    if (g_str_equal(variant->id, "cc.cc.mix"))
        return g_str_equal(race->stage, "measure") ? 1.5 : 0.955;
    return variant->profile ? 1.1 : 1;
}

/* The runner-up would pass, but taking it would be choosing on the race that is quoted. */
TEST(a_choice_that_fails_to_confirm_gives_way_to_the_baseline)
{
    const Delivered *delivered = delivered_by(lucky_at_first);
    assert_string_equal(delivered->variant, "cc.rte");
    assert_string_equal(delivered_for(delivered, "large"), "cc.rte");
    assert_int_equal(delivered->rejected->len, 1 + WORKLOADS);
    assert_string_equal(((const Rejection *)delivered->rejected->pdata[0])->reason,
                        "slower than its baseline (0.955, 0.955-0.955)");
}

static double trades(const Variant *variant, const Race *race)
{
    return !variant->profile ? 1 : g_str_equal(race->name, "small") ? 1.3 : 0.9;
}

static double trades_or_not(const Variant *variant, const Race *race)
{
    return g_str_equal(variant->id, "cc.cc.mix") ? 1.03 : trades(variant, race);
}

TEST(a_trade_is_delivered_only_if_nothing_gains_without_one)
{
    const Delivered *delivered = delivered_by(trades);
    assert_string_equal(delivered->variant, "cc.rte.mix");
    assert_float_equal(delivered->gain.ratio, sqrt(1.3 * 0.9), 1e-6);
    assert_string_equal(delivered_for(delivered, "small"), "cc.rte.mix");
    assert_string_equal(delivered_for(delivered, "large"), "cc.rte");
    assert_string_equal(delivered_by(trades_or_not)->variant, "cc.cc.mix");
}

TEST(saved_samples_give_the_same_estimates_and_winner)
{
    Contest *contest = simulate(pgo_pays, (Conditions){0.03, 10, 8}, 7);
    g_autoptr(GPtrArray) first = g_ptr_array_copy(contest->races, NULL, NULL);
    g_ptr_array_set_size(first, WORKLOADS);
    g_autoptr(json_t) saved = samples_to_json(first);
    const GPtrArray *again = contest_enter(contest, "measure", all_variants());
    samples_restore(again, saved);
    assert_ptr_equal(winner_choose(again, all_variants()), winner_choose(first, all_variants()));
    FOR_EACH(const Result *, row, contest->report->results) {
        const Race *race = again->pdata[g_str_equal(row->workload, "large")];
        const Estimate estimate =
            race_compare(race, race_find(race, row->variant), race_find(race, row->baseline));
        assert_true(estimate.ratio == row->estimate.ratio && estimate.low == row->estimate.low);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_seldom_a_verdict_or_a_winner),
        cmocka_unit_test(stopping_on_precise_controls_keeps_the_promises),
        cmocka_unit_test(a_real_gain_is_found_through_the_noise),
        cmocka_unit_test(a_choice_that_fails_to_confirm_gives_way_to_the_baseline),
        cmocka_unit_test(a_trade_is_delivered_only_if_nothing_gains_without_one),
        cmocka_unit_test(saved_samples_give_the_same_estimates_and_winner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
