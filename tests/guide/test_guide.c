/* SPDX-License-Identifier: BSD-3-Clause */
/* What a guide makes of known histograms, of a small budget, and of strange names. */
#include "guide/chain.h"
#include "guide/design.h"
#include "guide/header.h"
#include "sites/counts.h"

#include "../unit/cmocka_all.h"

#include <string.h>

enum {
    AMPLE = 8192
};

static Chain chain_for(const char *histogram)
{
    g_autoptr(json_t) sizes = json_loads(histogram, 0, NULL);
    return chain_choose(sizes, AMPLE);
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
    Chain chain = chain_for("{\"76\": 1000}");
    assert_true(chain.count == 1 && has_test(&chain, 76, 76));
    chain = chain_for("{\"60\": 55, \"1500\": 45}");
    assert_true(chain.count == 2 && has_test(&chain, 60, 60) && has_test(&chain, 1500, 1500));
    chain = chain_for("{\"60\": 10, \"1500\": 90}");
    assert_int_equal(chain.tests[0].low, 1500);
}

TEST(close_sizes_share_a_class)
{
    Chain chain = chain_for("{\"54\": 50, \"60\": 50}");
    assert_true(chain.count == 1 && has_test(&chain, 32, 64));
    g_autoptr(json_t) sizes = json_object();
    for (guint size = 32; size <= 256; size++)
        counts_add(sizes, size, 1);
    chain = chain_choose(sizes, AMPLE);
    assert_true(chain.count == 1 && has_test(&chain, 32, 256));
}

TEST(libc_keeps_what_it_does_best)
{
    assert_int_equal(chain_for("{\"9000\": 5, \"0\": 1}").count, 0);
    assert_int_equal(chain_for("{}").count, 0);
    assert_int_equal(chain_for("{\"60\": 99, \"9000\": 1}").count, 1);
}

static json_t *site(const char *file, int line, int calls)
{
    return json_pack("{ss si si ss ss si s{si si}}", "file", file, "line", line, "last_line", line,
                     "function", file, "routine", "rte_memcpy", "calls", calls, "sizes", "60",
                     calls / 2, "1500", calls / 2);
}

static json_t *guided_site(const json_t *guide, size_t index)
{
    return json_array_get(json_object_get(guide, "sites"), index);
}

TEST(only_hot_variable_calls_are_guided)
{
    g_autoptr(json_t) sites = json_pack("[oooo]", site("cold.c", 1, 2), site("hot.c", 2, 1000),
                                        site("constant.c", 3, 1000), site("libc.c", 4, 1000));
    json_object_set_new(json_array_get(sites, 2), "constant", json_true());
    json_object_set_new(json_array_get(sites, 3), "routine", json_string("memcpy"));
    g_autoptr(json_t) guide = guide_design(sites, AMPLE);
    assert_string_equal(json_text(guided_site(guide, 0), "file"), "hot.c");
    assert_string_equal(json_text(guided_site(guide, 0), "fallback"), "pktcpy");
    assert_null(guided_site(guide, 1));
}

TEST(the_budget_goes_to_the_hottest)
{
    g_autoptr(json_t) sites = json_pack("[oo]", site("warm.c", 1, 500), site("hot.c", 2, 1000));
    for (guint budget = 0; budget < 2500; budget += 50) {
        g_autoptr(json_t) guide = guide_design(sites, budget);
        assert_true(json_figure(guide, "bytes") <= budget);
        assert_string_equal(json_text(guided_site(guide, 0), "file"), budget ? "hot.c" : "");
        if (budget == 300) {
            assert_string_equal(json_text(guided_site(guide, 0), "fallback"), "libc");
            assert_null(guided_site(guide, 1));
        }
    }
}

TEST(long_copies_to_aligned_places_are_unrolled)
{
    g_autoptr(json_t) sites = json_pack("[o]", site("rx.c", 1, 1000));
    for (int unaligned = 0; unaligned <= 50; unaligned += 50) {
        json_object_set_new(json_array_get(sites, 0), "destination_offsets",
                            json_pack("{si si}", "0", 100, "12", unaligned));
        g_autoptr(json_t) guide = guide_design(sites, AMPLE);
        g_autofree char *header = guide_to_header(guide, NULL);
        assert_int_equal(strstr(header, "pktcpy_unrolled(dst, src, 1500)") != NULL, !unaligned);
        assert_non_null(strstr(header, "pktcpy_between(dst, src, n, 60, 60)"));
    }
}

TEST(namesakes_are_told_apart)
{
    g_autoptr(json_t) sites =
        json_pack("[ooo]", site("a/rx.c", 7, 300), site("b/rx.c", 7, 200), site("c/rx.c", 9, 100));
    g_autoptr(json_t) guide = guide_design(sites, AMPLE);
    g_autofree char *header = guide_to_header(guide, NULL);
    assert_non_null(strstr(header, "(\"/a/rx.c\", 7, 7) ? guided_rx_line7 :"));
    assert_non_null(strstr(header, "(\"/b/rx.c\", 7, 7) ? guided_rx_line7_2 :"));
    assert_non_null(strstr(header, "(\"/rx.c\", 9, 9) ? guided_rx_line9 :"));
}

TEST(names_stay_text)
{
    g_autoptr(json_t) sites = json_pack("[o]", site("x*/say \"hi\"\\\n.c", 1, 10));
    g_autoptr(json_t) guide = guide_design(sites, AMPLE);
    g_autofree char *header = guide_to_header(guide, NULL);
    assert_null(strstr(header, "x*/"));
    assert_null(strstr(header, "\"hi\""));
    assert_non_null(strstr(header, "\"/say \\042hi\\042\\134\\012.c\""));
}

TEST(damaged_guides_are_refused)
{
    g_autoptr(json_t) sites = json_pack("[o]", site("rx.c", 1, 10));
    g_autoptr(json_t) guide = guide_design(sites, AMPLE);
    assert_true(guide_validate(guide, NULL));
    assert_false(guide_validate(NULL, NULL));
    json_t *step = json_array_get(json_object_get(guided_site(guide, 0), "steps"), 0);
    json_object_set_new(step, "high", json_integer(1));
    assert_false(guide_validate(guide, NULL));
    json_object_set_new(step, "high", json_integer(LARGEST_INLINE_SIZE));
    assert_true(guide_validate(guide, NULL));
    json_object_set_new(guide, "format", json_integer(GUIDE_FORMAT + 1));
    assert_false(guide_validate(guide, NULL));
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
