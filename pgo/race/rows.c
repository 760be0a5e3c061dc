/* SPDX-License-Identifier: BSD-3-Clause */
#include "race/rows.h"

#include "config/workload.h"

const char *rows_name_peer(const char *peer)
{
    return kept_printf("peer %s", peer);
}

static Result *result_of(const Race *race, const Variant *variant, Claims *claims)
{
    const Contestant *own = race_find(race, variant->id);
    const Contestant *baseline = race_find(race, variant_reference(variant)->id);
    Result *row = KEPT(
        Result, .workload = race->name, .variant = own->name, .baseline = baseline->name,
        .unit = ((const Workload *)race->subject)->unit, .note = own->note,
        .value = race_value(race, own), .baseline_value = race_value(race, baseline),
        .launches = race_launches(race), .same_code_as = own->same_as ? own->same_as->name : NULL);
    claims_add_duel(claims, (Duel){race, own, baseline}, &row->estimate);
    return row;
}

void rows_add_winner(const Race *race, const Variant *variant, const char *scope, Claims *claims,
                     Report *report)
{
    Result *row = result_of(race, variant, claims);
    row->scope = scope;
    g_ptr_array_add(report->winners, row);
}

/* The same copy mode and profile, built as another baseline is. */
static const Variant *as_built_by(const Variant *own, const Variant *baseline)
{
    return baseline ? variant_with_profile(variant_with_copy(baseline, own->copy), own->profile)
                    : NULL;
}

/* The rivals of a compiler are the first one with its settings, the one of its family before it,
 * and itself with the first settings. */
typedef struct {
    const Variant *first, *previous, *unvaried;
} Rivals;

static Rivals find_rivals(const Race *race, const Variant *own)
{
    Rivals rivals = {0};
    FOR_EACH(const Contestant *, contestant, race->contestants) {
        const Variant *other = contestant->subject;
        if (other == variant_baseline(own))
            break;
        if (contestant->entered != ENTERED_VARIANT || !variant_is_baseline(other) ||
            other->source != own->source)
            continue;
        const gboolean is_alike = other->settings == own->settings;
        if (is_alike && rivals.first && other->compiler->family == own->compiler->family)
            rivals.previous = other;
        if (is_alike && !rivals.first)
            rivals.first = other;
        if (!rivals.unvaried && other->compiler == own->compiler)
            rivals.unvaried = other;
    }
    return rivals;
}

/* In a range: the same build of the nearest earlier commit that was raced, unless that is the base.
 */
static const Variant *commit_before(const Race *race, const Variant *own)
{
    for (const Source *source = own->source->parent; source && source->parent;
         source = source->parent)
        if (race_find(race, variant_with_source(own, source)->id))
            return variant_with_source(own, source);
    return NULL;
}

/* Each sets a variant against the one that differs from it in one thing only. */
static void add_comparisons(const Race *race, const Contestant *contestant, Claims *claims,
                            Report *report)
{
    const Variant *own = contestant->subject;
    const Rivals rivals = find_rivals(race, own);
    const struct {
        const char *effect;
        const Variant *other;
    } pairs[] = {
        {"profile", variant_with_profile(own, NULL)},
        {"copy", variant_with_copy(own, variant_baseline(own)->copy)},
        {"compiler", as_built_by(own, rivals.first)},
        {"version", as_built_by(own, rivals.previous)},
        {"setting", as_built_by(own, rivals.unvaried)},
        {"commit", commit_before(race, own)},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const Contestant *other = pairs[i].other ? race_find(race, pairs[i].other->id) : NULL;
        if (!other || other == contestant)
            continue;
        Comparison *row =
            KEPT(Comparison, race->name, own->id, other->name, .effect = pairs[i].effect);
        claims_add_duel(claims, (Duel){race, contestant, other}, &row->estimate);
        g_ptr_array_add(report->comparisons, row);
    }
}

static void add_contestant(const Race *race, const Contestant *contestant, Claims *claims,
                           Report *report)
{
    if (contestant->entered == ENTERED_CONTROL) {
        Comparison *row = KEPT(Comparison, race->name, .variant = contestant->twin->name);
        claims_add_duel(claims, (Duel){race, contestant, contestant->twin}, &row->estimate);
        g_ptr_array_add(report->controls, row);
    } else if (contestant->entered == ENTERED_VARIANT) {
        g_ptr_array_add(report->results, result_of(race, contestant->subject, claims));
        if (variant_step_count(contestant->subject) == 0)
            add_comparisons(race, contestant, claims, report);
    }
}

void rows_add_races(const GPtrArray *races, Claims *claims, Report *report)
{
    FOR_EACH(const Race *, race, races)
        FOR_EACH(const Contestant *, contestant, race->contestants)
            if (!contestant->failure)
                add_contestant(race, contestant, claims, report);
}

void rows_add_peers(const Race *race, const Variant *variant, Claims *claims, Report *report)
{
    const Workload *workload = race->subject;
    const Contestant *ours = race_find(race, variant->id);
    FOR_EACH(const Entry *, entry, workload->peers->entries) {
        const Contestant *peer = race_find(race, rows_name_peer(entry->key));
        if (!peer)
            continue;
        PeerResult *row =
            KEPT(PeerResult, race->name, variant->id, entry->key, workload->unit, peer->note,
                 race_value(race, ours), race_value(race, peer), .launches = race_launches(race));
        claims_add_duel(claims, (Duel){race, ours, peer}, &row->estimate);
        g_ptr_array_add(report->peers, row);
    }
}
