/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/design.h"

#include "guide/chain.h"
#include "sites/counts.h"
#include "sites/site.h"

#include <math.h>

#define LEAST_CALL_SHARE 0.01
#define LEAST_ALIGNED_SHARE 0.95

enum {
    LEAST_UNROLLED_PERMILLE = 50,
    BYTES_COPIED_PER_UNROLLED_BYTE = 2,
    MOST_CHAIN_BYTES = 1024,
    PKTCPY_BYTES = 700
};

/* A size that the compiler knows needs no test. */
static gboolean can_be_guided(const json_t *site)
{
    return g_str_equal(json_text(site, "routine"), "rte_memcpy") && *json_text(site, "file") &&
           json_figure(site, "line") > 0 && !json_is_true(json_object_get(site, "constant"));
}

static int most_calls_first(const void *a, const void *b)
{
    const double left = json_figure(*(json_t *const *)a, "calls");
    const double right = json_figure(*(json_t *const *)b, "calls");
    return (left < right) - (left > right);
}

/* Tests save time for each call, whatever its size, so calls count as well as cost. */
static GPtrArray *list_hot(const json_t *sites)
{
    double calls = 0;
    JSON_FOR_EACH(site, sites)
        calls += can_be_guided(site) ? json_figure(site, "calls") : 0;
    GPtrArray *hot = g_ptr_array_new();
    JSON_FOR_EACH(site, sites)
        if (can_be_guided(site) && (json_is_true(json_object_get(site, "hot")) ||
                                    json_figure(site, "calls") >= LEAST_CALL_SHARE * calls))
            g_ptr_array_add(hot, site);
    g_ptr_array_sort(hot, most_calls_first);
    return hot;
}

/* The file's name alone is found however an #include spelled its folders. */
static char *match_for(const json_t *site, const json_t *sites)
{
    const char *file = json_text(site, "file");
    g_autofree char *name = g_path_get_basename(file);
    JSON_FOR_EACH(other, sites) {
        g_autofree char *other_name = g_path_get_basename(json_text(other, "file"));
        if (g_str_equal(name, other_name) && !g_str_equal(file, json_text(other, "file")) &&
            json_figure(other, "line") <= json_figure(site, "last_line") &&
            json_figure(site, "line") <= json_figure(other, "last_line"))
            return g_strdup(file + (*file == '/'));
    }
    return g_steal_pointer(&name);
}

/* A helper that is inlined has its code in each caller. */
static guint copies_of(const json_t *site)
{
    return MAX((guint)json_array_size(json_object_get(site, "callers")), 1);
}

static json_t *site_to_json(const json_t *site, const json_t *sites, const Chain *chain)
{
    json_t *steps = json_array();
    for (const SizeTest *step = chain->tests; step < chain->tests + chain->count; step++)
        json_array_append_new(steps, json_pack("{si si si}", "low", (int)step->low, "high",
                                               (int)step->high, "permille",
                                               (int)lround(1000 * step->share)));
    g_autofree char *match = match_for(site, sites);
    return json_pack("{ss ss si si ss so ss}", "file", json_text(site, "file"), "match", match,
                     "line", (int)json_figure(site, "line"), "last_line",
                     (int)json_figure(site, "last_line"), "function", json_text(site, "function"),
                     "steps", steps, "fallback", "libc");
}

/* Takes so many bytes for each copy of the site from what is left, if they are there. */
static gboolean afford(const json_t *site, guint bytes, guint *left)
{
    if (bytes * copies_of(site) > *left)
        return FALSE;
    *left -= bytes * copies_of(site);
    return TRUE;
}

/* A loop aligns its own stores. Without one, a long copy is faster only if they come aligned. */
static void unroll_long_copies(const json_t *site, json_t *steps, guint *left)
{
    const Bin offset = counts_fullest(json_object_get(site, "destination_offsets"));
    if (offset.value != 0 || offset.share < LEAST_ALIGNED_SHARE)
        return;
    JSON_FOR_EACH(step, steps) {
        const guint size = (guint)json_figure(step, "low");
        if (size > LARGEST_WITHOUT_LOOP && size == json_figure(step, "high") &&
            json_figure(step, "permille") >= LEAST_UNROLLED_PERMILLE &&
            afford(site, size / BYTES_COPIED_PER_UNROLLED_BYTE, left))
            json_object_set_new(step, "unrolled", json_true());
    }
}

/* The sizes that training saw have the first claim on the budget. What is left goes to
 * unrolling, and then makes the other sizes fast too, the hottest site first. */
json_t *guide_design(const json_t *sites, guint budget)
{
    g_autoptr(GPtrArray) hot = list_hot(sites);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    json_t *guided = json_array();
    guint left = budget;
    FOR_EACH(json_t *, site, hot) {
        g_autoptr(json_t) sizes = site_sizes(site, NULL);
        const Chain chain = chain_choose(sizes, MIN(left / copies_of(site), MOST_CHAIN_BYTES));
        if (chain.count == 0 || !afford(site, chain_bytes(&chain), &left))
            continue;
        json_array_append_new(guided, site_to_json(site, sites, &chain));
        g_ptr_array_add(chosen, site);
    }
    JSON_FOR_EACH(site, guided)
        unroll_long_copies(chosen->pdata[site_index], json_object_get(site, "steps"), &left);
    JSON_FOR_EACH(site, guided)
        if (afford(chosen->pdata[site_index], PKTCPY_BYTES, &left))
            json_object_set_new(site, "fallback", json_string("pktcpy"));
    return json_pack("{si si so}", "format", GUIDE_FORMAT, "bytes", (int)(budget - left), "sites",
                     guided);
}

static gboolean is_within(const json_t *object, const char *key, double least, double most)
{
    return json_is_integer(json_object_get(object, key)) && json_figure(object, key) >= least &&
           json_figure(object, key) <= most;
}

static gboolean is_site(const json_t *site)
{
    const json_t *steps = json_object_get(site, "steps");
    JSON_FOR_EACH(step, steps)
        if (!is_within(step, "low", 1, LARGEST_INLINE_SIZE) ||
            !is_within(step, "high", json_figure(step, "low"), LARGEST_INLINE_SIZE) ||
            !is_within(step, "permille", 0, 1000))
            return FALSE;
    return json_array_size(steps) <= MOST_TESTS && is_within(site, "line", 1, G_MAXINT) &&
           is_within(site, "last_line", json_figure(site, "line"), G_MAXINT) &&
           g_strv_contains(WORDS("pktcpy", "libc"), json_text(site, "fallback"));
}

gboolean guide_validate(const json_t *guide, GError **error)
{
    if (!json_is_array(json_object_get(guide, "sites")))
        return fail(error, "it has no guide for the copy mode 'guided'");
    if (json_figure(guide, "format") != GUIDE_FORMAT)
        return fail(error, "its guide has format %g, and this pktpgo reads %d; upgrade pktpgo",
                    json_figure(guide, "format"), GUIDE_FORMAT);
    JSON_FOR_EACH(site, json_object_get(guide, "sites"))
        if (!is_site(site))
            return fail(error, "site %zu of its guide is damaged", site_index + 1);
    return TRUE;
}
