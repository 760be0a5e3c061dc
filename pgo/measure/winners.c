/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/winners.h"

/* profiles is NULL for the variants that have none. */
static Variant *fastest(const GPtrArray *races, const Strings *profiles)
{
    const Race *first = races->pdata[0];
    Variant *best = NULL;
    FOR_EACH(const Lane *, lane, first->lanes) {
        const char *profile = lane->variant->profile;
        const gboolean eligible =
            profiles ? profile && strings_contain(profiles, profile) : !profile;
        if (eligible && lane->kind == LANE_VARIANT && lane_is_running(lane) &&
            (!best || races_compare(races, lane->variant, best, 1).ratio > 1))
            best = lane->variant;
    }
    return best;
}

/* The best build without a profile is the luckiest of several, which the verdict allows for. */
Variant *winner_choose(const GPtrArray *races, const Strings *profiles)
{
    const Race *first = races->pdata[0];
    Variant *tuned = fastest(races, profiles), *plain = fastest(races, NULL);
    guint rivals = 0;
    FOR_EACH(const Lane *, lane, first->lanes)
        rivals += lane->kind == LANE_VARIANT && !lane->variant->profile;
    return tuned && races_compare(races, tuned, plain, rivals).verdict == VERDICT_SLOWER ? plain
                                                                                         : tuned;
}
