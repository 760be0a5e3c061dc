/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/rows.h"

#include "base/console.h"

#include <math.h>

void rows_append(json_t *record, const char *list, json_t *row)
{
    if (!json_object_get(record, list))
        json_object_set_new(record, list, json_array());
    if (row)
        json_array_append_new(json_object_get(record, list), row);
}

static json_t *new_row(const Race *race, const Variant *variant)
{
    return json_pack("{ss ss}", "workload", race->workload->name, "variant", variant->id);
}

static void add_values(const Race *race, const Lane *lane, json_t *row)
{
    const char *unit = race->workload->unit;
    json_object_update_new(row, json_pack("{sf so si}", "value", race_value(race, lane), "unit",
                                          json_from_text(unit ? unit : ""), "launches",
                                          (int)race->launches));
}

/* A variant against its baseline, as in "results"; NULL if either is out. */
static json_t *result_row(const Race *race, const Variant *variant, guint comparisons)
{
    const Lane *lane = race_lane(race, LANE_VARIANT, variant);
    const Lane *baseline = race_lane(race, LANE_VARIANT, variant->baseline);
    if (!lane || !baseline)
        return NULL;
    json_t *row = new_row(race, variant);
    json_object_set_new(row, "baseline", json_string(variant->baseline->id));
    add_values(race, lane, row);
    if (lane->note && *lane->note)
        json_object_set_new(row, "note", json_from_text(lane->note));
    json_object_set_new(row, "baseline_value", json_real(race_value(race, baseline)));
    return estimate_into_json(race_compare(race, lane, baseline, comparisons), row);
}

void rows_add_winner(const Race *race, const Variant *variant, const char *scope, json_t *record)
{
    json_t *row = result_row(race, variant, 1);
    json_object_set_new(row, "scope", json_string(scope));
    rows_append(record, "winners", row);
}

/* Every variant that is not a baseline is one chance of a false "faster". */
static guint count_comparisons(const Race *race)
{
    guint count = 0;
    FOR_EACH(const Lane *, lane, race->lanes)
        count += lane->kind == LANE_VARIANT && lane->variant->baseline != lane->variant;
    return count;
}

static void add_comparison(const Race *race, const Lane *lane, const char *effect,
                           const Variant *other, json_t *record)
{
    const Lane *against = race_lane(race, LANE_VARIANT, other);
    if (!other || !against || against == lane)
        return;
    json_t *row = new_row(race, lane->variant);
    json_object_update_new(row, json_pack("{ss ss}", "against", other->id, "effect", effect));
    rows_append(
        record, "comparisons",
        estimate_into_json(race_compare(race, lane, against, count_comparisons(race)), row));
}

static const char *origin_of(const Compiler *compiler)
{
    return compiler->origin ? compiler->origin : compiler->name;
}

/* The rivals of a compiler are the first one with its settings, the one of its family before it,
 * and itself with the first settings. */
static void add_rivals(const Plan *plan, const Race *race, const Lane *lane, json_t *record)
{
    const Variant *own = lane->variant;
    const Variant *first = NULL, *previous = NULL, *unvaried = NULL;
    FOR_EACH(const Compiler *, other, plan->compilers) {
        if (other == own->compiler)
            break;
        const Variant *rival = plan_find(plan, other, own->copy, own->stage, own->profile);
        const gboolean is_alike = g_strcmp0(other->setting, own->compiler->setting) == 0;
        if (is_alike && first && other->family == own->compiler->family)
            previous = rival;
        if (is_alike && !first)
            first = rival;
        if (!unvaried && g_str_equal(origin_of(other), origin_of(own->compiler)))
            unvaried = rival;
    }
    add_comparison(race, lane, "compiler", first, record);
    add_comparison(race, lane, "version", previous, record);
    add_comparison(race, lane, "setting", unvaried, record);
}

/* Each sets a variant against the one that differs from it in one thing only. */
static void add_comparisons(const Plan *plan, const Race *race, const Lane *lane, json_t *record)
{
    const Variant *own = lane->variant;
    add_comparison(race, lane, "profile",
                   plan_find(plan, own->compiler, own->copy, STAGE_PLAIN, NULL), record);
    if (own->copy)
        add_comparison(race, lane, "copy",
                       plan_find(plan, own->compiler, BASELINE_COPY, own->stage, own->profile),
                       record);
    add_rivals(plan, race, lane, record);
}

static void add_control(const Race *race, const Lane *control, json_t *record)
{
    const Lane *twin = race_lane(race, LANE_VARIANT, control->variant);
    const Estimate estimate = race_compare(race, control, twin, 1);
    rows_append(record, "controls", estimate_into_json(estimate, new_row(race, control->variant)));
    if (fabs(estimate.ratio - 1) > SAME_WITHIN)
        warn("%s against itself gave %.3f on workload '%s', so trust no difference under %.0f%%; "
             "measure longer (--measure-for) or on a quieter machine",
             control->variant->id, estimate.ratio, race->workload->name,
             ceil(100 * fabs(estimate.ratio - 1)));
}

void rows_add_race(const Plan *plan, const Race *race, json_t *record)
{
    FOR_EACH(const Lane *, lane, race->lanes) {
        if (!lane_is_running(lane))
            continue;
        if (lane->kind == LANE_CONTROL) {
            add_control(race, lane, record);
        } else if (lane->kind == LANE_VARIANT) {
            rows_append(record, "results",
                        result_row(race, lane->variant, count_comparisons(race)));
            if (lane->variant->steps->len == 0)
                add_comparisons(plan, race, lane, record);
        }
    }
}

void rows_add_peers(const Race *race, const Variant *variant, json_t *record)
{
    const Lane *ours = race_lane(race, LANE_VARIANT, variant);
    FOR_EACH(const Lane *, peer, race->lanes) {
        if (!ours || peer->kind != LANE_PEER || !lane_is_running(peer))
            continue;
        json_t *row = new_row(race, variant);
        add_values(race, ours, row);
        json_object_update_new(row, json_pack("{so so sf}", "peer", json_from_text(peer->peer->key),
                                              "note", json_from_text(peer->note), "peer_value",
                                              race_value(race, peer)));
        rows_append(record, "peers", estimate_into_json(race_compare(race, ours, peer, 1), row));
    }
}
