/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/search.h"
#include "stages/step_profile.h"

enum {
    HUNG_FACTOR = 10,
    HUNG_SECONDS = 10,
    LEAST_LAUNCHES_OF_A_ROUND = 4,
    LEAST_TURNS_TO_CONFIRM = 7 * 5 /* launches, times a lineage with its control */
};
#define CONFIRMING_SHARE 0.08
#define MARGIN_SHARE 0.02
/* Of what is to spare, so that a short budget does not all go to the last steps. */
#define MOST_RESERVED_SHARE 0.7
/* LTO and BOLT make a build slower. */
#define LINKING_FACTOR 2

double search_time_left(const Search *search)
{
    return search->deadline - now() - search->closing_seconds -
           MARGIN_SHARE * search->story->budget;
}

double search_time_to_spare(const Search *search)
{
    const double spare =
        search_time_left(search) - MAX(CONFIRMING_SHARE * search->story->budget,
                                       LEAST_TURNS_TO_CONFIRM * search->turn_seconds);
    return spare - CLAMP(search->reserved_seconds, 0, MOST_RESERVED_SHARE * MAX(spare, 0));
}

double search_step_seconds(const Search *search, const Step *step)
{
    const gboolean links_slowly = step->kind == STEP_LINK_TIME || step->kind == STEP_BOLT;
    return (links_slowly ? LINKING_FACTOR : 1) * search->build_seconds +
           step_trains(step) * search->train_seconds;
}

double search_racing_seconds(const Search *search, guint contestants)
{
    return contestants * LEAST_LAUNCHES_OF_A_ROUND * search->turn_seconds;
}

gboolean search_affords(const Search *search, double seconds, guint contestants)
{
    return search_time_to_spare(search) > seconds + search_racing_seconds(search, contestants);
}

double search_limit_for(double seconds)
{
    return HUNG_FACTOR * seconds + HUNG_SECONDS;
}

GPtrArray *search_enter(const Search *search, const char *stage, const GPtrArray *variants)
{
    GPtrArray *entered = builds_usable_among(search->run->builds, variants);
    g_ptr_array_insert(entered, 0, search->run->lineup->baselines->pdata[0]);
    return contest_enter(search->contest, stage, entered);
}

gboolean search_race(const Search *search, const GPtrArray *races, double seconds,
                     guint least_launches, GError **error)
{
    const Schedule schedule = {CLAMP(seconds, 0, search->run->workspace.project->measure_for),
                               .least_launches = least_launches};
    return races_run(search->contest->track, races, schedule, error);
}

/* The other copy modes are made from PGO with the first. */
static const Variant *made_from(const Search *search, const Variant *variant)
{
    const Variant *first = variant_with_copy(variant, search->run->lineup->copies->pdata[0]);
    if (variant_last_step(variant))
        return variant_without_last_step(variant);
    return variant_is_baseline(variant) ? NULL
           : first != variant           ? first
                                        : variant_baseline(variant);
}

const Variant *search_parent(const Search *search, const Variant *variant)
{
    do
        variant = made_from(search, variant);
    while (variant && !builds_usable(search->run->builds, variant));
    return variant;
}

GPtrArray *search_lineage(const Search *search, const Variant *variant)
{
    GPtrArray *lineage = kept_list();
    for (; variant; variant = search_parent(search, variant))
        g_ptr_array_insert(lineage, 0, (void *)variant);
    return lineage;
}

const char *search_change(const Search *search, const Variant *variant)
{
    if (variant_last_step(variant))
        return variant_last_step(variant)->title;
    if (!variant->profile)
        return kept_printf("copy mode %s without a profile", variant->copy);
    return variant_is_baseline(made_from(search, variant))
               ? "PGO"
               : kept_printf("copy mode %s", variant->copy);
}
