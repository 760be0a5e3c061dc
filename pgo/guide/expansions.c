/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/expansions.h"

#include "guide/chain.h"

#include <math.h>

#define LEAST_CALL_SHARE 0.01
#define LEAST_EXACT_SHARE 0.01

enum {
    MOST_GUIDED_SITES = 16,
    LARGEST_MEAN_SIZE = 16384, /* above which nothing beats libc by enough to matter */
    BYTES_COPIED_PER_UNROLLED_BYTE = 2,
    MOST_CHAIN_BYTES = 1024,
    NEARLY_ALL_PERMILLE = 980
};

/* A size that the compiler knows needs no test. */
static gboolean can_be_guided(const Site *site)
{
    return !g_str_equal(site->routine, "pktcpy") && *site->file && !strchr(site->file, '\n') &&
           site->line > 0 && !site->constant && site->orders->len > 0 &&
           site->bytes / LARGEST_MEAN_SIZE <= site->calls;
}

static int most_calls_first(const void *a, const void *b)
{
    const guint64 left = (*(Site *const *)a)->calls, right = (*(Site *const *)b)->calls;
    return (left < right) - (left > right);
}

/* Tests save time for each call, whatever its size, so calls count as well as cost. */
GPtrArray *guided_among(const GPtrArray *sites)
{
    double calls = 0;
    FOR_EACH(Site *, site, sites)
        calls += can_be_guided(site) ? (double)site->calls : 0;
    GPtrArray *hot = kept_list();
    FOR_EACH(Site *, site, sites)
        if (can_be_guided(site) && hot->len < MOST_GUIDED_SITES &&
            (site->hot || (double)site->calls >= LEAST_CALL_SHARE * calls))
            g_ptr_array_add(hot, site);
    g_ptr_array_sort(hot, most_calls_first);
    return hot;
}

/* Sets each test's share, and returns that of them all. */
static guint share_out(Chain *chain, const Histogram *sizes)
{
    double taken[MOST_TESTS + 1] = {0};
    FOR_EACH(const Bucket *, size, sizes) {
        guint at = 0;
        while (at < chain->count &&
               (size->value < chain->tests[at].low || size->value > chain->tests[at].high))
            at++;
        taken[at] += 1000 * (double)size->count / histogram_total(sizes);
    }
    for (guint at = 0; at < chain->count; at++)
        chain->tests[at].permille = (guint)lround(taken[at]);
    return 1000 - (guint)lround(taken[chain->count]);
}

static const char *tests_in_words(const Chain *chain)
{
    g_autoptr(Strings) parts = strings_new();
    for (const SizeTest *test = chain->tests; test < chain->tests + chain->count; test++)
        if (test->low < test->high)
            strings_addf(parts, "%u-%u", test->low, test->high);
        else
            strings_addf(parts, "%u%s", test->low, test->unrolled ? " unrolled" : "");
    return chain->count ? kept_printf("tests for %s; else ", kept_take(strings_join(parts, ", ")))
                        : "";
}

static void add_one(GPtrArray *list, const Chain *chain, guint taken, const Fallback *fallback)
{
    const char *words = kept_printf("%s%s", tests_in_words(chain), fallback->words);
    Expansion expansion = {words, kept_list(), fallback, chain_bytes(chain) + fallback->bytes,
                           .path = taken >= NEARLY_ALL_PERMILLE ? tests_in_words(chain) : words};
    /* Given a profile, a compiler guards one size and takes all others for cold. */
    expansion.fit = g_str_equal(fallback->name, COMPILERS_OWN) ? FITS_EXACT_SIZES : FITS_ANY_SIZE;
    for (const SizeTest *test = chain->tests; test < chain->tests + chain->count; test++) {
        g_ptr_array_add(expansion.tests, kept(g_memdup2(test, sizeof *test)));
        expansion.fit =
            MAX(expansion.fit, test->low < test->high ? FITS_CLASSES : FITS_EXACT_SIZES);
        expansion.bytes += test->unrolled ? test->low / BYTES_COPIED_PER_UNROLLED_BYTE : 0;
    }
    if (!fact_named(list, words))
        g_ptr_array_add(list, kept(g_memdup2(&expansion, sizeof expansion)));
}

/* After tests that take nearly every call, the fallback only has to be fair at any size. */
static void add_all(GPtrArray *list, Chain chain, const Histogram *sizes, const char *macros)
{
    const guint taken = share_out(&chain, sizes);
    const char *const *wanted =
        taken >= NEARLY_ALL_PERMILLE
            ? WORDS("short-first", "outlined", "libc")
            : WORDS("short-first", "libc", "string", "lines-32", "lines-64");
    for (const Fallback *fallback = FALLBACKS; fallback->name; fallback++)
        if (strstr(macros, fallback->needs) &&
            (chain.count ? g_strv_contains(wanted, fallback->name)
                         : !g_str_equal(fallback->name, "outlined")))
            add_one(list, &chain, taken, fallback);
}

/* Exact tests for the commonest sizes up to a limit. */
static Chain exact_tests(const Histogram *sizes, guint most, guint largest)
{
    Chain chain = {0};
    const Histogram *ranked = histogram_ranked(sizes);
    FOR_EACH(const Bucket *, size, ranked)
        if (chain.count < most && size->value > 0 && size->value <= largest &&
            (double)size->count >= LEAST_EXACT_SHARE * histogram_total(sizes))
            chain.tests[chain.count++] = (SizeTest){.low = size->value, .high = size->value};
    return chain;
}

/* The same, with each short size widened to the class that the same moves can copy. */
static Chain widened(Chain exact)
{
    Chain chain = {0};
    for (const SizeTest *test = exact.tests; test < exact.tests + exact.count; test++) {
        const guint high = 1U << g_bit_storage(test->low - 1);
        const SizeTest wide =
            high > LARGEST_WITHOUT_LOOP ? *test : (SizeTest){high / 2, .high = high};
        gboolean is_new = TRUE;
        for (guint i = 0; i < chain.count; i++)
            is_new &= chain.tests[i].low != wide.low;
        if (is_new)
            chain.tests[chain.count++] = wide;
    }
    return chain;
}

static Chain unrolled(Chain chain)
{
    for (SizeTest *test = chain.tests; test < chain.tests + chain.count; test++)
        test->unrolled = test->low == test->high && test->low > LARGEST_WITHOUT_LOOP;
    return chain;
}

GPtrArray *expansions_for(const Site *site, const char *macros)
{
    const Histogram *sizes = site_sizes(site, NULL);
    const Chain modelled = chain_choose(sizes, MOST_CHAIN_BYTES);
    const Chain exact = exact_tests(sizes, MOST_TESTS, LARGEST_INLINE_SIZE);
    const Chain commonest = exact_tests(sizes, 1, LARGEST_WITHOUT_LOOP);
    const Chain two = unrolled(exact_tests(sizes, 2, LARGEST_INLINE_SIZE));
    const Chain chains[] = {modelled,           {.count = 0}, widened(commonest), widened(two),
                            unrolled(modelled), two,          commonest,          exact,
                            unrolled(exact)};
    GPtrArray *list = kept_list();
    for (gsize i = 0; i < G_N_ELEMENTS(chains); i++)
        add_all(list, chains[i], sizes, macros);
    return list;
}
