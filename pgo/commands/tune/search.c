/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/search.h"

#include "base/console.h"

enum {
    HUNG_FACTOR = 10,
    HUNG_SECONDS = 10,
    LEAST_LAUNCHES_OF_A_ROUND = 5,
    LEAST_LANES_RUN_TO_CONFIRM = 6 * 5 /* launches, times a lineage with its control */
};
#define CONFIRMING_SHARE 0.22
#define MARGIN_SHARE 0.03

Search *search_new(Plan *plan, json_t *record, double start)
{
    const Search search = {.plan = plan,
                           .record = record,
                           .story = json_pack("{sf s[] s[] s[]}", "budget", plan->project->budget,
                                              "candidates", "skipped", "steps"),
                           .candidates = g_ptr_array_new_with_free_func(candidate_free),
                           .start = start,
                           .deadline = start + plan->project->budget};
    json_object_set_new(record, "tune", search.story);
    return g_memdup2(&search, sizeof search);
}

void search_free(Search *search)
{
    g_ptr_array_unref(search->candidates);
    g_free(search);
}

Candidate *search_add(Search *search, Variant *variant, Candidate *parent, const char *change)
{
    Candidate *candidate = candidate_new(variant, parent, change);
    g_ptr_array_add(search->candidates, candidate);
    return candidate;
}

Candidate *search_find(const Search *search, const char *id)
{
    FOR_EACH(Candidate *, candidate, search->candidates)
        if (g_str_equal(candidate->variant->id, id))
            return candidate;
    return NULL;
}

/* The recipe's own build comes after the measuring. */
double search_time_left(const Search *search)
{
    return search->deadline - now() - 2 * search->build_seconds -
           MARGIN_SHARE * search->plan->project->budget;
}

double search_time_to_spare(const Search *search)
{
    return search_time_left(search) - MAX(CONFIRMING_SHARE * search->plan->project->budget,
                                          LEAST_LANES_RUN_TO_CONFIRM * search->lane_seconds);
}

gboolean search_affords(const Search *search, double seconds, guint lanes)
{
    return search_time_to_spare(search) >
           seconds + lanes * LEAST_LAUNCHES_OF_A_ROUND * search->lane_seconds;
}

void search_expect(const Search *search, double seconds)
{
    search->plan->time_limit = HUNG_FACTOR * seconds + HUNG_SECONDS;
}

void search_skip(Search *search, const Compiler *compiler, const char *change, const char *reason)
{
    note("skipping %s with %s: %s", change, compiler->name, reason);
    json_array_append_new(
        json_object_get(search->story, "skipped"),
        json_pack("{ss ss ss}", "compiler", compiler->name, "change", change, "reason", reason));
}
