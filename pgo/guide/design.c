/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/guide.h"

#include "guide/chain.h"

#define LEAST_CALL_SHARE 0.01
#define LEAST_ALIGNED_SHARE 0.95

enum {
    LEAST_UNROLLED_PERMILLE = 50,
    BYTES_COPIED_PER_UNROLLED_BYTE = 2,
    MOST_CHAIN_BYTES = 1024,
    PKTCPY_BYTES = 700
};

/* A size that the compiler knows needs no test. */
static gboolean can_be_guided(const Site *site)
{
    return g_str_equal(site->routine, "rte_memcpy") && *site->file && site->line > 0 &&
           !site->constant;
}

static int most_calls_first(const void *a, const void *b)
{
    const guint64 left = (*(Site *const *)a)->calls, right = (*(Site *const *)b)->calls;
    return (left < right) - (left > right);
}

/* Tests save time for each call, whatever its size, so calls count as well as cost. */
static GPtrArray *list_hot(const GPtrArray *sites)
{
    double calls = 0;
    FOR_EACH(Site *, site, sites)
        calls += can_be_guided(site) ? (double)site->calls : 0;
    GPtrArray *hot = g_ptr_array_new();
    FOR_EACH(Site *, site, sites)
        if (can_be_guided(site) && (site->hot || (double)site->calls >= LEAST_CALL_SHARE * calls))
            g_ptr_array_add(hot, site);
    g_ptr_array_sort(hot, most_calls_first);
    return hot;
}

/* The file's name alone is found however an #include spelled its folders. */
static const char *match_for(const Site *site, const GPtrArray *sites)
{
    const char *file = site->file;
    g_autofree char *name = g_path_get_basename(file);
    FOR_EACH(Site *, other, sites) {
        g_autofree char *other_name = g_path_get_basename(other->file);
        if (g_str_equal(name, other_name) && !g_str_equal(file, other->file) &&
            other->line <= site->last_line && site->line <= other->last_line)
            return file + (*file == '/');
    }
    return kept_text(name);
}

/* A helper that is inlined has its code in each caller. */
static guint copies_of(const Site *site)
{
    return MAX(site->callers->len, 1);
}

static GuidedSite *guided_site(const Site *site, const GPtrArray *sites, const Chain *chain)
{
    GPtrArray *tests = kept_list();
    for (guint i = 0; i < chain->count; i++)
        g_ptr_array_add(tests, kept(g_memdup2(&chain->tests[i], sizeof(SizeTest))));
    return KEPT(GuidedSite, site->file, site->function, match_for(site, sites), site->line,
                site->last_line, tests, "libc");
}

/* Takes so many bytes for each copy of the site from what is left, if they are there. */
static gboolean afford(const Site *site, guint bytes, guint *left)
{
    if (bytes * copies_of(site) > *left)
        return FALSE;
    *left -= bytes * copies_of(site);
    return TRUE;
}

/* A loop aligns its own stores. Without one, a long copy is faster only if they come aligned. */
static void unroll_long_copies(const Site *site, const GPtrArray *tests, guint *left)
{
    const double aligned = (double)histogram_count(site->destination_offsets, 0);
    if (aligned == 0 || aligned / histogram_total(site->destination_offsets) < LEAST_ALIGNED_SHARE)
        return;
    FOR_EACH(SizeTest *, test, tests)
        test->unrolled = test->low > LARGEST_WITHOUT_LOOP && test->low == test->high &&
                         test->permille >= LEAST_UNROLLED_PERMILLE &&
                         afford(site, test->low / BYTES_COPIED_PER_UNROLLED_BYTE, left);
}

/* The sizes that training saw have the first claim on the budget. What is left goes to
 * unrolling, and then makes the other sizes fast too, the hottest site first. */
Guide *guide_design(const GPtrArray *sites, guint budget)
{
    g_autoptr(GPtrArray) hot = list_hot(sites);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    GPtrArray *guided = kept_list();
    guint left = budget;
    FOR_EACH(Site *, site, hot) {
        const Chain chain =
            chain_choose(site_sizes(site, NULL), MIN(left / copies_of(site), MOST_CHAIN_BYTES));
        if (chain.count == 0 || !afford(site, chain_bytes(&chain), &left))
            continue;
        g_ptr_array_add(guided, guided_site(site, sites, &chain));
        g_ptr_array_add(chosen, site);
    }
    FOR_EACH(const GuidedSite *, site, guided)
        unroll_long_copies(chosen->pdata[site_index], site->tests, &left);
    FOR_EACH(GuidedSite *, site, guided)
        if (afford(chosen->pdata[site_index], PKTCPY_BYTES, &left))
            site->fallback = "pktcpy";
    return KEPT(Guide, GUIDE_FORMAT, budget - left, guided);
}
