/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/round.h"

#include "base/console.h"
#include "base/files.h"
#include "base/stamp.h"
#include "commands/tune/heat.h"
#include "measure/rows.h"

#define ROUNDS_IN_OUT "work/rounds"
#define SCREENING_SHARE 0.4
/* What later steps could still make up for a compiler that is behind. */
#define WITHIN_REACH 1.05

enum {
    MOST_LEADERS = 2
};

typedef struct {
    Search *search;
    const GPtrArray *field;
    GPtrArray *entrants; /* the leaders, then the field */
    GPtrArray *races;
    json_t *rows; /* by variant, for the field */
} Round;

static gboolean is_ahead(const Round *round, const Candidate *a, const Candidate *b)
{
    return !b || heat_compare(round->races, a, b, 1).ratio > 1;
}

static gboolean is_harmless(const Round *round, Candidate *candidate)
{
    if (!heat_holds(round->races, candidate))
        return FALSE;
    g_autofree char *loss = heat_find_loss(round->search, round->races, candidate);
    return loss == NULL;
}

/* An ancestor that loses on some workload is no standard to meet. */
static gboolean is_a_gain(const Round *round, Candidate *candidate)
{
    if (!is_harmless(round, candidate))
        return FALSE;
    for (Candidate *before = candidate->parent; before; before = before->parent)
        if ((!before->parent || is_harmless(round, before)) &&
            heat_compare(round->races, candidate, before, 1).low <= 1)
            return FALSE;
    return TRUE;
}

static void note_outcome(const Round *round, Candidate *candidate, const char *outcome)
{
    if (!g_ptr_array_find((GPtrArray *)round->field, candidate, NULL) ||
        json_object_get(round->rows, candidate->variant->id))
        return;
    g_autofree char *loss = heat_holds(round->races, candidate)
                                ? heat_find_loss(round->search, round->races, candidate)
                                : NULL;
    json_t *row = heat_row(round->races, candidate);
    const char *dropped = candidate->variant->dropped;
    json_object_update_new(row, json_pack("{ss so sb}", "outcome",
                                          dropped ? "failed"
                                          : loss  ? "loses"
                                                  : outcome,
                                          "reason", json_from_text(dropped ? dropped : loss),
                                          "gained", candidate->gained));
    json_object_set_new(round->rows, candidate->variant->id, row);
}

/* The fastest of a compiler's gains. Failing any, the first that runs, for later steps to try. */
static Candidate *choose_leader(const Round *round, const Compiler *compiler)
{
    Candidate *best = NULL, *first = NULL;
    FOR_EACH(Candidate *, entrant, round->entrants) {
        if (entrant->variant->compiler != compiler || !heat_holds(round->races, entrant))
            continue;
        first = first ? first : entrant;
        if (entrant->gained && is_harmless(round, entrant) && is_ahead(round, entrant, best))
            best = entrant;
    }
    return best ? best : first;
}

static gboolean has_running_child(const Round *round, const Candidate *candidate)
{
    FOR_EACH(const Candidate *, entrant, round->entrants)
        if (entrant->parent == candidate && heat_holds(round->races, entrant))
            return TRUE;
    return FALSE;
}

/* Children come after their parents, and are judged first: a parent stays while a child does. */
static void retire_losers(const Round *round)
{
    for (guint i = round->field->len; i-- > 0;) {
        Candidate *candidate = round->field->pdata[i];
        gboolean is_beaten = FALSE;
        if (!heat_holds(round->races, candidate) || has_running_child(round, candidate))
            continue;
        FOR_EACH(Candidate *, rival, round->entrants)
            is_beaten |= rival->variant->compiler == candidate->variant->compiler &&
                         is_harmless(round, rival) &&
                         heat_compare(round->races, candidate, rival, 1).high < 1;
        if (is_beaten) {
            note_outcome(round, candidate, "dropped early");
            heat_retire(round->races, candidate);
        }
    }
}

static int faster_first(const void *a, const void *b, void *round)
{
    const Candidate *left = *(Candidate *const *)a, *right = *(Candidate *const *)b;
    if (left->gained != right->gained)
        return right->gained - left->gained;
    return is_ahead(round, left, right) ? -1 : 1;
}

static json_t *judge(Round *round)
{
    FOR_EACH(Candidate *, candidate, round->field)
        candidate->gained = is_a_gain(round, candidate);
    g_autoptr(GPtrArray) leaders = g_ptr_array_new();
    FOR_EACH(const Compiler *, compiler, round->search->plan->compilers)
        if (choose_leader(round, compiler))
            g_ptr_array_add(leaders, choose_leader(round, compiler));
    g_ptr_array_sort_with_data(leaders, faster_first, round);
    json_t *ids = json_array();
    FOR_EACH(Candidate *, leader, leaders) {
        if (leader_index >= MOST_LEADERS ||
            heat_compare(round->races, leader, leaders->pdata[0], 1).high * WITHIN_REACH < 1)
            continue;
        json_array_append_new(ids, json_string(leader->variant->id));
        note_outcome(round, leader, leader->gained ? "kept" : "no gain");
    }
    FOR_EACH(Candidate *, candidate, round->field)
        note_outcome(round, candidate, candidate->gained ? "beaten" : "no gain");
    return json_pack("{so sO}", "leaders", ids, "rows", round->rows);
}

static json_t *measure(Round *round, double seconds, GError **error)
{
    g_autoptr(GPtrArray) races = heat_new(round->search, round->entrants);
    g_autoptr(json_t) rows = json_object();
    round->races = races;
    round->rows = rows;
    const double end = now() + seconds;
    if (!heat_run(round->search, races, (Schedule){"screen", SCREENING_SHARE * seconds, 3, FALSE},
                  error))
        return NULL;
    retire_losers(round);
    gboolean is_open = FALSE;
    FOR_EACH(const Candidate *, candidate, round->field)
        is_open |= heat_holds(races, candidate);
    if (is_open &&
        !heat_run(round->search, races, (Schedule){"race", end - now(), 2, FALSE}, error))
        return NULL;
    return judge(round);
}

static char *key_of(const Round *round)
{
    Fingerprint *print = fingerprint_new();
    FOR_EACH(const Candidate *, entrant, round->entrants) {
        fingerprint_text(print, entrant->variant->id);
        fingerprint_text(print, entrant->variant->dropped ? NULL : entrant->variant->key);
    }
    FOR_EACH(const Workload *, workload, round->search->plan->project->workloads)
        fingerprint_text(print, workload->fingerprint);
    return fingerprint_finish(print);
}

static void take_result(const Round *round, const json_t *result, GPtrArray *leaders)
{
    FOR_EACH(Candidate *, candidate, round->field) {
        json_t *row = json_object_get(json_object_get(result, "rows"), candidate->variant->id);
        candidate->gained = json_is_true(json_object_get(row, "gained"));
        if (g_str_equal(json_text(row, "outcome"), "failed"))
            variant_drop(candidate->variant, json_text(row, "reason"));
        rows_append(round->search->story, "candidates", json_incref(row));
    }
    g_ptr_array_set_size(leaders, 0);
    g_autoptr(Strings) ids = strings_from_json(json_object_get(result, "leaders"));
    FOR_EACH(const char *, id, ids)
        if (search_find(round->search, id))
            g_ptr_array_add(leaders, search_find(round->search, id));
}

gboolean round_run(Search *search, const GPtrArray *field, GPtrArray *leaders, double seconds,
                   GError **error)
{
    g_autoptr(GPtrArray) entrants = g_ptr_array_copy(leaders, NULL, NULL);
    g_ptr_array_extend(entrants, (GPtrArray *)field, NULL, NULL);
    Round round = {.search = search, .field = field, .entrants = entrants};
    g_autofree char *key = key_of(&round);
    g_autofree char *stamp = out_path(search->plan->out, ROUNDS_IN_OUT "/%.16s.json", key);
    g_autoptr(json_t) result = stamp_read(stamp, key);
    if (result)
        note("taking a round's result from the search that was interrupted");
    else if (!(result = measure(&round, seconds, error)) || !stamp_write(stamp, key, result, error))
        return FALSE;
    take_result(&round, result, leaders);
    return TRUE;
}

gboolean rounds_forget(const Search *search, GError **error)
{
    g_autofree char *folder = out_path(search->plan->out, ROUNDS_IN_OUT);
    return folder_remove(folder, error);
}
