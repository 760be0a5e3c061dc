/* SPDX-License-Identifier: BSD-3-Clause */
/* What a guide makes of known histograms, of a small budget, and of strange names. */
#include "guide/chain.h"
#include "guide/guide.h"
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
    return KEPT(Site, file, file, "rte_memcpy", .line = line, .last_line = line, .calls = calls,
                .sizes = HISTOGRAM({60, calls / 2}, {1500, calls / 2}),
                .destination_offsets = kept_list(), .callers = kept_list(),
                .workloads = kept_list());
}

static const GuidedSite *first_site(const Guide *guide)
{
    assert_true(guide->sites->len > 0);
    return guide->sites->pdata[0];
}

TEST(only_hot_variable_calls_are_guided)
{
    Site *constant = site("constant.c", 3, 1000), *libc = site("libc.c", 4, 1000);
    constant->constant = TRUE;
    libc->routine = "memcpy";
    const Guide *guide =
        guide_design(SITES(site("cold.c", 1, 2), site("hot.c", 2, 1000), constant, libc), AMPLE);
    assert_string_equal(first_site(guide)->file, "hot.c");
    assert_string_equal(first_site(guide)->fallback, "pktcpy");
    assert_int_equal(guide->sites->len, 1);
}

TEST(the_budget_goes_to_the_hottest)
{
    const GPtrArray *sites = SITES(site("warm.c", 1, 500), site("hot.c", 2, 1000));
    assert_int_equal(guide_design(sites, 0)->sites->len, 0);
    for (guint budget = 50; budget < 2500; budget += 50) {
        const Guide *guide = guide_design(sites, budget);
        assert_true(guide->bytes <= budget);
        assert_string_equal(first_site(guide)->file, "hot.c");
        if (budget == 300) {
            assert_string_equal(first_site(guide)->fallback, "libc");
            assert_int_equal(guide->sites->len, 1);
        }
    }
}

TEST(long_copies_to_aligned_places_are_unrolled)
{
    Site *rx = site("rx.c", 1, 1000);
    for (guint unaligned = 0; unaligned <= 50; unaligned += 50) {
        rx->destination_offsets = HISTOGRAM({0, 100}, {12, unaligned});
        const Guide *guide = guide_design(SITES(rx), AMPLE);
        g_autofree char *header = guide_to_header(guide, NULL);
        assert_int_equal(strstr(header, "pktcpy_unrolled(dst, src, 1500)") != NULL, !unaligned);
        assert_non_null(strstr(header, "pktcpy_between(dst, src, n, 60, 60)"));
    }
}

TEST(namesakes_are_told_apart)
{
    const GPtrArray *sites =
        SITES(site("a/rx.c", 7, 300), site("b/rx.c", 7, 200), site("c/rx.c", 9, 100));
    const Guide *guide = guide_design(sites, AMPLE);
    g_autofree char *header = guide_to_header(guide, NULL);
    assert_non_null(strstr(header, "(\"/a/rx.c\", 7, 7) ? guided_rx_line7 :"));
    assert_non_null(strstr(header, "(\"/b/rx.c\", 7, 7) ? guided_rx_line7_2 :"));
    assert_non_null(strstr(header, "(\"/rx.c\", 9, 9) ? guided_rx_line9 :"));
}

TEST(names_stay_text)
{
    const GPtrArray *sites = SITES(site("x*/say \"hi\"\\\n.c", 1, 10));
    const Guide *guide = guide_design(sites, AMPLE);
    g_autofree char *header = guide_to_header(guide, NULL);
    assert_null(strstr(header, "x*/"));
    assert_null(strstr(header, "\"hi\""));
    assert_non_null(strstr(header, "\"/say \\042hi\\042\\134\\012.c\""));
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
              "8", "4294967304", "libc", "system", "'format':1", "'format':2", "sites", "places");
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
        cmocka_unit_test(the_budget_goes_to_the_hottest),
        cmocka_unit_test(long_copies_to_aligned_places_are_unrolled),
        cmocka_unit_test(namesakes_are_told_apart),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(damaged_guides_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
