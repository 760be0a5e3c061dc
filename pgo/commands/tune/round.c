/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/round.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/stamp.h"
#include "stages/measure.h"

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
    const GPtrArray *entered; /* the leaders, then the field with its parents */
    const GPtrArray *races;
} Round;

static gboolean is_running(const Round *round, const Variant *variant)
{
    const Contestant *contestant = race_find(round->races->pdata[0], variant->id);
    return contestant && !contestant->is_retired;
}

/* A parent stays while a child does. Steps build on a profile, so one build with a profile stays.
 */
static gboolean is_beaten(const Round *round, const Variant *variant)
{
    gboolean beaten = FALSE;
    FOR_EACH(const Variant *, rival, round->entered) {
        if (!is_running(round, rival) || variant_baseline(rival) != variant_baseline(variant))
            continue;
        if (search_parent(round->search, rival) == variant)
            return FALSE;
        beaten |= (rival->profile || !variant->profile) &&
                  races_compare(round->races, variant->id, rival->id).high < 1 &&
                  !winner_find_loss(round->races, rival);
    }
    return beaten;
}

/* Children come after their parents, and are judged first. Returns whether any of the field is
 * left. */
static gboolean retire_losers(const Round *round)
{
    gboolean is_open = FALSE;
    for (guint i = round->field->len; i-- > 0;) {
        const Variant *variant = round->field->pdata[i];
        if (is_running(round, variant) && is_beaten(round, variant))
            FOR_EACH(const Race *, race, round->races)
                race_find(race, variant->id)->is_retired = TRUE;
        is_open |= is_running(round, variant);
    }
    return is_open;
}

static gboolean measure(const Round *round, double seconds, GError **error)
{
    const double end = now() + seconds;
    return search_race(round->search, round->races, SCREENING_SHARE * seconds, 3, error) &&
           (!retire_losers(round) ||
            search_race(round->search, round->races, end - now(), 2, error));
}

static gboolean measure_unless_done(const Round *round, guint number, double seconds,
                                    GError **error)
{
    const Run *run = round->search->run;
    g_autoptr(Inputs) inputs = measure_inputs(&run->workspace, run->builds, round->races);
    const GPtrArray *contestants = ((const Race *)round->races->pdata[0])->contestants;
    g_autofree char *stamp = out_path(run->workspace.out, ROUNDS_IN_OUT "/%u.json", number);
    const json_t *samples = run->workspace.retrain ? NULL : stamp_read(stamp, inputs).result;
    if (!samples) {
        const gint64 since = file_clock();
        return measure(round, seconds, error) &&
               measure_stamp(stamp, inputs, round->races, since, error);
    }
    note("taking a round's result from the search that was interrupted");
    samples_restore(round->races, samples);
    FOR_EACH(const Contestant *, contestant, contestants)
        if (contestant->failure)
            builds_drop(run->builds, contestant->subject, contestant->failure);
    return TRUE;
}

/* Steps build on a profile. So a leader without one brings the best that has one along. */
static void add_profiled_leader(const Round *round, GPtrArray *leaders)
{
    GPtrArray *profiled = kept_list();
    FOR_EACH(const Variant *, variant, round->entered)
        if (variant->profile)
            variants_add(profiled, variant);
    if (winner_choose(round->races, profiled))
        variants_add(leaders, winner_choose(round->races, profiled));
}

static void choose_leaders(const Round *round, GPtrArray *leaders)
{
    GPtrArray *best = kept_list();
    FOR_EACH(const Variant *, baseline, round->search->run->lineup->baselines) {
        GPtrArray *own = kept_list();
        FOR_EACH(const Variant *, variant, round->entered)
            if (variant_baseline(variant) == baseline)
                variants_add(own, variant);
        if (winner_choose(round->races, own))
            variants_add(best, winner_choose(round->races, own));
    }
    g_ptr_array_set_size(leaders, 0);
    for (const Variant *next;
         leaders->len < MOST_LEADERS && (next = winner_choose(round->races, best));) {
        const Variant *first = leaders->len ? leaders->pdata[0] : next;
        if (races_compare(round->races, next->id, first->id).high * WITHIN_REACH >= 1)
            variants_add(leaders, next);
        g_ptr_array_remove(best, (void *)next);
    }
    if (leaders->len > 0 && !((const Variant *)leaders->pdata[0])->profile)
        add_profiled_leader(round, leaders);
}

static TriedStep *describe(const Round *round, const Variant *variant, const GPtrArray *leaders)
{
    const Search *search = round->search;
    const Variant *parent = search_parent(search, variant);
    TriedStep *row = KEPT(TriedStep, variant->id, search_change(search, variant), parent->id,
                          .outcome = "failed",
                          .reason = builds_find(search->run->builds, variant)->facts->dropped);
    if (row->reason)
        return row;
    claims_add(search->contest->surveyed, duels_across(round->races, variant->id, parent->id),
               &row->estimate);
    row->reason = winner_find_loss(round->races, variant);
    row->gained = row->estimate.low > 1;
    const Contestant *same = race_find(round->races->pdata[0], variant->id)->same_as;
    if (!same && !row->reason && leaders->len > 0 &&
        races_compare(round->races, variant->id, ((const Variant *)leaders->pdata[0])->id).ratio >
            1)
        variants_add(search->close_calls, variant);
    row->outcome = row->gained && variants_have(leaders, variant) ? "kept"
                   : same                                         ? "the same code"
                   : row->reason                                  ? "loses"
                   : !is_running(round, variant)                  ? "dropped early"
                   : row->gained                                  ? "beaten"
                                                                  : "no gain";
    return row;
}

const GPtrArray *round_run(Search *search, guint number, const GPtrArray *field, GPtrArray *leaders,
                           double seconds, GError **error)
{
    GPtrArray *entered = kept(g_ptr_array_copy(leaders, NULL, NULL));
    FOR_EACH(const Variant *, variant, field) {
        const Variant *parent = search_parent(search, variant);
        if (!variant_is_baseline(parent))
            variants_add(entered, parent);
        variants_add(entered, variant);
    }
    const Round round = {search, field, entered,
                         search_enter(search, kept_printf("round-%u", number), entered)};
    if (!measure_unless_done(&round, number, seconds, error))
        return NULL;
    choose_leaders(&round, leaders);
    FOR_EACH(const Variant *, variant, field)
        g_ptr_array_add(search->story->candidates, describe(&round, variant, leaders));
    return round.races;
}

gboolean rounds_forget(const Search *search, GError **error)
{
    return folder_remove(kept_take(out_path(search->run->workspace.out, ROUNDS_IN_OUT)), error);
}
