/* SPDX-License-Identifier: BSD-3-Clause */
#include "race/winner.h"

#include "base/kept.h"

#define FAILED_AGAIN "it failed when it was run again"
#define SAME_CODE "the same code as its baseline"

typedef enum {
    SHOWS_NO_GAIN,
    GAINS_WITH_A_LOSS,
    GAINS
} Standing;

const Variant *winner_fallback(const GPtrArray *races)
{
    const Variant *best = NULL;
    FOR_EACH(const Contestant *, contestant, ((const Race *)races->pdata[0])->contestants) {
        const Variant *variant = contestant->subject;
        if (contestant->entered == ENTERED_VARIANT && !contestant->failure &&
            variant_is_baseline(variant) &&
            (!best || races_compare(races, variant->id, best->id).low > 1))
            best = variant;
    }
    return best;
}

/* With no correction for the number of workloads: here it is a missed loss that does harm. */
const char *winner_find_loss(const GPtrArray *races, const Variant *variant)
{
    const Variant *rivals[] = {variant_baseline(variant), winner_fallback(races)};
    FOR_EACH(const Race *, race, races)
        for (gsize i = 0; i < G_N_ELEMENTS(rivals); i++) {
            const Estimate there =
                race_compare(race, race_find(race, variant->id), race_find(race, rivals[i]->id));
            if (there.verdict == VERDICT_SLOWER && there.low < 1 - SAME_WITHIN)
                return kept_printf("%.1f%% slower than %s on %s", 100 * (1 - there.ratio),
                                   rivals[i]->id, race->name);
        }
    return NULL;
}

static Standing standing_of(const GPtrArray *races, const Variant *variant)
{
    if (races_compare(races, variant->id, variant_baseline(variant)->id).low <= 1 ||
        races_compare(races, variant->id, winner_fallback(races)->id).ratio < 1)
        return SHOWS_NO_GAIN;
    return winner_find_loss(races, variant) ? GAINS_WITH_A_LOSS : GAINS;
}

/* Plain PGO is what was asked for. A build without a profile, or with more steps, has to be shown
 * to be faster: the best of several is often only the luckiest. So has a routine of ours that takes
 * the place of every copy. */
static guint burden_of(const Variant *variant)
{
    const gboolean is_ours =
        variant->copy && g_strv_contains(WORDS("pktcpy", "dispatch"), variant->copy);
    return (variant->profile ? 4 * variant_step_count(variant) : 2) + is_ours;
}

static gboolean beats(const GPtrArray *races, const Variant *a, const Variant *b)
{
    const Standing own = standing_of(races, a), other = standing_of(races, b);
    if (own != other)
        return own > other;
    const Estimate lead = races_compare(races, a->id, b->id);
    return burden_of(a) > burden_of(b) ? lead.low > 1 : lead.ratio > 1;
}

const Variant *winner_choose(const GPtrArray *races, const GPtrArray *variants)
{
    const Variant *best = NULL;
    for (guint burden = 0; burden <= 4 * STEP_KINDS + 1; burden++)
        FOR_EACH(const Variant *, variant, variants) {
            const Contestant *contestant = race_find(races->pdata[0], variant->id);
            if (burden_of(variant) == burden && !variant_is_baseline(variant) && contestant &&
                !contestant->is_retired && (!best || beats(races, variant, best)))
                best = variant;
        }
    return best;
}

Estimate winner_gain(const GPtrArray *races, const Variant *variant)
{
    g_autoptr(Duels) duels = duels_across(races, variant->id, variant_baseline(variant)->id);
    return duels_estimate((const Duel *)duels->data, duels->len, RISK_OF_THE_GAIN);
}

static const char *with_figures(const char *relation, const char *rival, Estimate estimate)
{
    return kept_printf("%s %s (%.3f, %.3f-%.3f)", relation, rival, estimate.ratio, estimate.low,
                       estimate.high);
}

static gboolean has_baselines_code(const Race *race, const Variant *variant)
{
    const Contestant *same = race_find(race, variant->id)->same_as;
    return same && variant_is_baseline(same->subject);
}

const char *winner_refusal(const GPtrArray *races, const Variant *variant, const Variant *fallback)
{
    if (!race_find(races->pdata[0], variant->id))
        return FAILED_AGAIN;
    if (has_baselines_code(races->pdata[0], variant))
        return SAME_CODE;
    const Estimate gain = winner_gain(races, variant);
    const Estimate on_fallback = races_compare(races, variant->id, fallback->id);
    if (gain.verdict != VERDICT_FASTER)
        return with_figures(gain.verdict == VERDICT_SLOWER ? "slower than"
                                                           : "not clearly faster than",
                            "its baseline", gain);
    return on_fallback.verdict == VERDICT_SLOWER
               ? with_figures("slower than", fallback->id, on_fallback)
               : NULL;
}

const char *winner_refusal_on(const Race *race, const Variant *variant, const Variant *fallback)
{
    if (!race_find(race, variant->id))
        return FAILED_AGAIN;
    if (has_baselines_code(race, variant))
        return SAME_CODE;
    const Estimate there = race_compare(race, race_find(race, variant->id),
                                        race_find(race, variant_baseline(variant)->id));
    const Estimate on_fallback =
        race_compare(race, race_find(race, variant->id), race_find(race, fallback->id));
    if (there.ratio <= 1)
        return with_figures("no faster than", "its baseline", there);
    return on_fallback.verdict == VERDICT_SLOWER
               ? with_figures("slower than", fallback->id, on_fallback)
               : NULL;
}
