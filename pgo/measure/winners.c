/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/winners.h"

#include <math.h>

static Estimate compare(const Race *race, const Variant *a, const Variant *b)
{
    return race_compare(race, race_lane(race, LANE_VARIANT, a), race_lane(race, LANE_VARIANT, b),
                        1);
}

double winner_lead(const GPtrArray *races, const Variant *variant, const Variant *other)
{
    double sum = 0;
    FOR_EACH(const Race *, race, races)
        sum += log(compare(race, variant, other).ratio);
    return sum / races->len;
}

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
            (!best || winner_lead(races, lane->variant, best) > 0))
            best = lane->variant;
    }
    return best;
}

Variant *winner_choose(const GPtrArray *races, const Strings *profiles)
{
    Variant *tuned = fastest(races, profiles), *plain = fastest(races, NULL);
    if (!tuned || winner_lead(races, tuned, plain) >= 0)
        return tuned;
    FOR_EACH(const Race *, race, races)
        if (compare(race, tuned, plain).verdict == VERDICT_SLOWER)
            return plain;
    return tuned;
}
