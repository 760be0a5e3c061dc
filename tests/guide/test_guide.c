/* SPDX-License-Identifier: BSD-3-Clause */
/* What a guide makes of known histograms and timings, of a small budget, and of strange names. */
#include "cc/mark.h"
#include "guide/chain.h"
#include "guide/choice.h"
#include "guide/header.h"

#include "../unit/cmocka_all.h"

#include <string.h>

enum {
    AMPLE = 8192
};

#define HISTOGRAM(...) histogram_of((const Bucket[]){__VA_ARGS__, {0}})
#define CHAIN_FOR(...) chain_choose(HISTOGRAM(__VA_ARGS__), AMPLE)
#define SITES(...) list_of((Site *const[]){__VA_ARGS__, NULL})

static Histogram *histogram_of(const Bucket *buckets)
{
    Histogram *histogram = kept_list();
    for (; buckets->count; buckets++)
        histogram_record(histogram, buckets->value, buckets->count);
    return histogram;
}

static GPtrArray *list_of(Site *const *sites)
{
    GPtrArray *list = kept_list();
    for (; *sites; sites++)
        g_ptr_array_add(list, *sites);
    return list;
}

static gboolean has_test(const Chain *chain, guint low, guint high)
{
    for (guint i = 0; i < chain->count; i++)
        if (chain->tests[i].low == low && chain->tests[i].high == high)
            return TRUE;
    return FALSE;
}

TEST(frequent_sizes_get_exact_guards)
{
    Chain chain = CHAIN_FOR({76, 1000});
    assert_true(chain.count == 1 && has_test(&chain, 76, 76));
    chain = CHAIN_FOR({60, 55}, {1500, 45});
    assert_true(chain.count == 2 && has_test(&chain, 60, 60) && has_test(&chain, 1500, 1500));
    chain = CHAIN_FOR({60, 10}, {1500, 90});
    assert_int_equal(chain.tests[0].low, 1500);
}

TEST(close_sizes_share_a_class)
{
    Chain chain = CHAIN_FOR({54, 50}, {60, 50});
    assert_true(chain.count == 1 && has_test(&chain, 32, 64));
    Histogram *sizes = kept_list();
    for (guint size = 32; size <= 256; size++)
        histogram_record(sizes, size, 1);
    chain = chain_choose(sizes, AMPLE);
    assert_true(chain.count == 1 && has_test(&chain, 32, 256));
}

TEST(libc_keeps_what_it_does_best)
{
    assert_int_equal(CHAIN_FOR({9000, 5}, {0, 1}).count, 0);
    assert_int_equal(chain_choose(kept_list(), AMPLE).count, 0);
    assert_int_equal(CHAIN_FOR({60, 99}, {9000, 1}).count, 1);
}

static Site *site(const char *file, guint line, guint calls)
{
    GPtrArray *orders = kept_list();
    g_ptr_array_add(orders, KEPT(Order, .unit = "lib/unit.c"));
    return KEPT(Site, file, file, "rte_memcpy", .line = line, .last_line = line, .calls = calls,
                .sizes = HISTOGRAM({60, calls / 2}, {1500, calls / 2}), .callers = kept_list(),
                .workloads = kept_list(), .orders = orders);
}

static GPtrArray *options_for(const GPtrArray *sites)
{
    GPtrArray *all = kept_list();
    FOR_EACH(const Site *, one, sites)
        g_ptr_array_add(all, KEPT(Options, one, .expansions = expansions_for(one, "__x86_64__")));
    return all;
}

#define GUIDE_FOR(budget, ...) guide_choose(options_for(SITES(__VA_ARGS__)), budget, 0)
#define TIMED(...) timed((const NamedFigure[]){__VA_ARGS__, {0}})
#define EXACT "tests for 60, 1500; else size classes, short first"

/* One site whose expansions took these times, or else 100 ns. */
static GPtrArray *timed(const NamedFigure *times)
{
    GPtrArray *all = options_for(SITES(site("rx.c", 1, 1000)));
    Options *options = all->pdata[0];
    Race *race = race_new((Race){.lower_is_better = TRUE});
    FOR_EACH(const Expansion *, expansion, options->expansions) {
        double time = 100;
        for (const NamedFigure *given = times; given->name; given++)
            time = g_str_equal(given->name, expansion->words) ? given->figure : time;
        Contestant *contestant = race_enter(race, (Contestant){.name = expansion->words});
        for (int launch = 0; launch < 4; launch++)
            g_array_append_val(contestant->figures, time);
    }
    for (guint rounds = 1; rounds <= 4; rounds++)
        g_array_append_val(race->launch_ends, rounds);
    options->choosing = options->checking = race;
    return all;
}

static const GuidedSite *chosen(const GPtrArray *options, guint budget, guint rank)
{
    return guide_choose(options, budget, rank)->sites->pdata[0];
}

TEST(only_hot_variable_calls_are_guided)
{
    Site *constant = site("constant.c", 3, 1000), *libc = site("libc.c", 4, 900);
    Site *own = site("own.c", 5, 1000), *huge = site("huge.c", 6, 1000);
    constant->constant = TRUE;
    libc->routine = "memcpy";
    own->routine = "pktcpy";
    huge->bytes = 1000 << 20;
    const GPtrArray *guided = guided_among(
        SITES(site("cold.c", 1, 2), libc, site("hot.c", 2, 1000), constant, own, huge));
    assert_int_equal(guided->len, 2);
    assert_string_equal(((Site *)guided->pdata[0])->file, "hot.c");
    assert_ptr_equal(guided->pdata[1], libc);
}

TEST(only_what_the_target_has_is_tried)
{
    const Site *rx = site("rx.c", 1, 1000);
    const GPtrArray *wide = expansions_for(rx, "__x86_64__ __AVX2__ __AVX512F__ __AVX512BW__");
    const GPtrArray *narrow = expansions_for(rx, "__aarch64__");
    for (const char *const *words =
             WORDS("rep movsb", "a loop of 32-byte moves", "a loop of 64-byte moves",
                   "64-byte moves and a masked one");
         *words; words++) {
        assert_non_null(fact_named(wide, *words));
        assert_null(fact_named(narrow, *words));
    }
    assert_non_null(fact_named(narrow, "tests for 32-64, 1500 unrolled; else libc"));
}

TEST(the_fastest_is_chosen_and_the_second_named)
{
    const GPtrArray *options = TIMED({"rep movsb", 10}, {"libc", 20});
    for (guint rank = 0; rank < GUIDE_RANKS; rank++) {
        const GuidedSite *rx = chosen(options, AMPLE, rank);
        assert_string_equal(rx->fallback, "string");
        assert_string_equal(rx->second, "libc");
        assert_string_equal(rx->decided_by, "replay");
        assert_float_equal(rx->lead->ratio, 2, 1e-6);
        assert_float_equal(((NamedFigure *)rx->tried->pdata[1])->figure, 20, 1e-6);
    }
}

TEST(exact_sizes_must_earn_their_place)
{
    assert_string_equal(chosen(TIMED({EXACT, 10}, {"size classes", 11}), AMPLE, 0)->chosen, EXACT);
    const GPtrArray *options = TIMED({EXACT, 10}, {"size classes", 10.3});
    const GuidedSite *rx = chosen(options, AMPLE, 0);
    assert_string_equal(rx->chosen, "size classes");
    assert_string_equal(rx->decided_by, "generality");
    assert_true(rx->lead->ratio < 1);
    assert_string_equal(chosen(options, AMPLE, 1)->chosen, EXACT);
}

TEST(the_budget_goes_to_the_hottest)
{
    assert_string_equal(chosen(TIMED({EXACT, 10}, {"libc", 20}), 0, 0)->chosen, "libc");
    for (guint budget = 0; budget < 2500; budget += 50) {
        const Guide *guide = GUIDE_FOR(budget, site("hot.c", 2, 1000), site("warm.c", 1, 500));
        const GuidedSite *hot = guide->sites->pdata[0], *warm = guide->sites->pdata[1];
        assert_true(guide->bytes <= budget);
        assert_true(hot->tests->len >= warm->tests->len);
        assert_int_equal(guided_site_has_routine(hot), budget >= 300);
    }
}

TEST(namesakes_are_told_apart)
{
    g_autofree char *list =
        guide_to_list(GUIDE_FOR(AMPLE, site("a/rx.c", 7, 300), site("b/rx.c", 7, 200)));
    assert_string_equal(list, "unit unit.c\nsite guided_rx_line7 7 7 0 0 0 a/rx.c\n"
                              "unit unit.c\nsite guided_rx_line7_2 7 7 0 0 0 b/rx.c\n");
}

TEST(names_stay_text)
{
    Guide *guide = GUIDE_FOR(AMPLE, site("x*/say \"hi\"\\\n.c", 1, 10));
    ((GuidedSite *)guide->sites->pdata[0])->match = "say \"hi\"\\\n.c";
    assert_string_equal(kept_take(guide_to_list(guide)), "");
    for (guide->format = GUIDE_FORMAT; guide->format > 0; guide->format--) {
        g_autofree char *header = guide_to_header(guide, NULL);
        assert_null(strstr(header, "x*/"));
        assert_null(strstr(header, "\"hi\""));
        assert_int_equal(!strstr(header, "\"/say \\042hi\\042\\134\\012.c\""), guide->format > 1);
    }
}

TEST(a_line_is_found_after_edits_above_it)
{
    const Mark mark = mark_at("void f()\n  copy();\nvoid g()\n  copy();\n  copy();\n", 5);
    assert_int_equal(mark_find("void g()\r\n\tcopy( );\r\n\r\n\tcopy();\r\n", mark, 5), 4);
    assert_int_equal(
        mark_find("void e()\n\n\n  copy();\n  copy();\nvoid g()\n  copy();\n  copy();", mark, 5),
        8);
    assert_int_equal(mark_find("void renamed()\n  copy();\n", mark, 5), 2);
    assert_int_equal(mark_find("void g()\n  move();\n", mark, 5), 0);
    assert_int_equal(mark_at("one line\n", 2).text, 0);
}

/* Whether a guide in a bundle's form is valid, once one piece of its text is replaced. */
static gboolean is_valid_with(const char *piece, const char *replacement)
{
    g_autoptr(GString) text = g_string_new(
        "{'format':1,'bytes':44,'sites':[{'file':'rx.c','match':'rx.c','line':7,'last_line':8,"
        "'function':'f','steps':[{'low':60,'high':64,'permille':990}],'fallback':'libc'}]}");
    assert_int_equal(g_string_replace(text, piece, replacement, 1), 1);
    g_autoptr(json_t) json = json_loads(g_strdelimit(text->str, "'", '"'), 0, NULL);
    assert_non_null(json);
    return guide_validate(schema_read(&GUIDE_SCHEMA, json), NULL);
}

TEST(damaged_guides_are_refused)
{
    assert_true(is_valid_with("64", "2048"));
    assert_false(guide_validate(NULL, NULL));
    const char *const *damage =
        WORDS("64", "2049", "64", "59", "60", "-1", "60", "'60'", "990", "1001", "7", "0", "7", "9",
              "8", "4294967304", "libc", "system", "'format':1", "'format':3", "sites", "places");
    for (; *damage; damage += 2)
        assert_false(is_valid_with(damage[0], damage[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frequent_sizes_get_exact_guards),
        cmocka_unit_test(close_sizes_share_a_class),
        cmocka_unit_test(libc_keeps_what_it_does_best),
        cmocka_unit_test(only_hot_variable_calls_are_guided),
        cmocka_unit_test(only_what_the_target_has_is_tried),
        cmocka_unit_test(the_fastest_is_chosen_and_the_second_named),
        cmocka_unit_test(exact_sizes_must_earn_their_place),
        cmocka_unit_test(the_budget_goes_to_the_hottest),
        cmocka_unit_test(a_line_is_found_after_edits_above_it),
        cmocka_unit_test(namesakes_are_told_apart),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(damaged_guides_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
