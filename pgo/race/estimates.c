/* SPDX-License-Identifier: BSD-3-Clause */
#include "race/estimates.h"

#include "base/kept.h"
#include "race/statistics.h"

#include <math.h>

typedef struct {
    const Duels *duels;
    Estimate *estimate;
} Claim;

Duels *duels_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Duel));
}

void duels_add(Duels *duels, const Race *race, const Contestant *a, const Contestant *b)
{
    if (a && b)
        g_array_append_vals(duels, &(Duel){race, a, b}, 1);
}

Duels *duels_across(const GPtrArray *races, const char *a, const char *b)
{
    Duels *duels = duels_new();
    FOR_EACH(const Race *, race, races)
        duels_add(duels, race, race_find(race, a), race_find(race, b));
    return duels;
}

static guint rounds_before(const Race *race, guint launch)
{
    return launch ? g_array_index(race->launch_ends, guint, launch - 1) : 0;
}

static guint launches_together(const Duel *duel)
{
    guint launches = race_launches(duel->race);
    while (rounds_before(duel->race, launches) > MIN(duel->a->figures->len, duel->b->figures->len))
        launches--;
    return launches;
}

/* Slices of one process share its luck, so a launch gives one number. */
static double log_ratio_in(const Duel *duel, guint launch)
{
    const guint first = rounds_before(duel->race, launch);
    const guint rounds = rounds_before(duel->race, launch + 1) - first;
    g_autofree double *ratios = g_new(double, rounds);
    for (guint i = 0; i < rounds; i++)
        ratios[i] = log(g_array_index(duel->a->figures, double, first + i) /
                        g_array_index(duel->b->figures, double, first + i));
    return statistics_median(ratios, rounds) * (duel->race->lower_is_better ? -1 : 1);
}

/* Races share the layouts of each launch, so it is still the launch that is independent. */
Estimate duels_estimate(const Duel *duels, guint count, double risk)
{
    guint launches = count ? G_MAXUINT : 0;
    for (guint i = 0; i < count; i++)
        launches = MIN(launches, launches_together(&duels[i]));
    if (launches < 2)
        return (Estimate){0};
    g_autofree double *ratios = g_new0(double, launches);
    for (guint i = 0; i < count; i++)
        for (guint launch = 0; launch < launches; launch++)
            ratios[launch] += log_ratio_in(&duels[i], launch) / count;
    return statistics_estimate(ratios, launches, risk);
}

Estimate race_compare(const Race *race, const Contestant *a, const Contestant *b)
{
    return duels_estimate(&(Duel){race, a, b}, a && b, INTERVAL_RISK);
}

Estimate races_compare(const GPtrArray *races, const char *a, const char *b)
{
    g_autoptr(Duels) duels = duels_across(races, a, b);
    return duels_estimate((const Duel *)duels->data, duels->len, INTERVAL_RISK);
}

void claims_add(Claims *claims, Duels *duels, Estimate *estimate)
{
    *estimate = duels_estimate((const Duel *)duels->data, duels->len, INTERVAL_RISK);
    g_ptr_array_add(claims, KEPT(Claim, kept(duels), estimate));
}

void claims_add_duel(Claims *claims, Duel duel, Estimate *estimate)
{
    Duels *duels = duels_new();
    duels_add(duels, duel.race, duel.a, duel.b);
    claims_add(claims, duels, estimate);
}

/* One that is stated twice can be wrong only once, and a contestant against itself never. */
static guint count_chances(const Claims *claims)
{
    g_autoptr(GHashTable) different =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    FOR_EACH(const Claim *, claim, claims) {
        const Duel *first = (const Duel *)claim->duels->data;
        if (claim->duels->len > 0 && first->a != first->b)
            g_hash_table_add(different,
                             g_bytes_new_static(first, claim->duels->len * sizeof *first));
    }
    return MAX(g_hash_table_size(different), 1);
}

double claims_settle(const Claims *claims, double risk)
{
    const double each = risk / count_chances(claims);
    FOR_EACH(const Claim *, claim, claims)
        *claim->estimate =
            duels_estimate((const Duel *)claim->duels->data, claim->duels->len, each);
    return each;
}
