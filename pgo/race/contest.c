/* SPDX-License-Identifier: BSD-3-Clause */
#include "race/contest.h"

#include "race/rows.h"

/* Commands run once, or a few times if they are so short that one disturbance would spoil the
 * launch. */
enum {
    MOST_COMMAND_ROUNDS = 5,
    MOST_LAUNCHES = 40
};
#define ENOUGH_COMMAND_SECONDS 0.25
#define CONFIRMING_SHARE 0.2

Contest *contest_new(Track *track, const GPtrArray *workloads, Report *report)
{
    return KEPT(Contest, track, workloads, kept_list(), kept_list(), kept_list(), .report = report);
}

static const Contestant *find_same_code(const Contest *contest, const Race *race,
                                        const Variant *variant)
{
    FOR_EACH(const Contestant *, other, race->contestants)
        if (contest->have_same_code && other->entered == ENTERED_VARIANT &&
            variant_baseline(variant_reference(other->subject)) ==
                variant_baseline(variant_reference(variant)) &&
            contest->have_same_code(contest->track, race->subject, other->subject, variant))
            return other;
    return NULL;
}

static void enter(const Contest *contest, Race *race, const Variant *variant)
{
    if (!variant)
        return;
    const Variant *baseline = variant_reference(variant);
    race_enter_control(race, race_enter(race, (Contestant){baseline->id, .subject = baseline}));
    race_enter(race, (Contestant){variant->id, .subject = variant,
                                  .same_as = find_same_code(contest, race, variant)});
}

Race *contest_race_of(const Workload *workload, const char *stage)
{
    return race_new(
        (Race){.stage = stage,
               .name = workload->name,
               .subject = workload,
               .lower_is_better = workload->lower_is_better,
               .warms_up = workload->serve != NULL,
               .rounds = workload->serve ? SERVED_ROUNDS : MOST_COMMAND_ROUNDS,
               .enough_seconds = workload->serve ? 0 : ENOUGH_COMMAND_SECONDS,
               .most_launches = workload->launches ? workload->launches : MOST_LAUNCHES});
}

GPtrArray *contest_enter(Contest *contest, const char *stage, const GPtrArray *variants)
{
    GPtrArray *races = kept_list();
    FOR_EACH(const Workload *, workload, contest->workloads) {
        Race *race = contest_race_of(workload, stage);
        FOR_EACH(const Variant *, variant, variants)
            enter(contest, race, variant);
        g_ptr_array_add(races, race);
        g_ptr_array_add(contest->races, race);
    }
    return races;
}

/* workload is NULL for bin/ itself. */
static const Variant *accept_unless(const char *refusal, Choice choice, const char *workload,
                                    Delivered *delivered)
{
    if (refusal)
        g_ptr_array_add(delivered->rejected, KEPT(Rejection, workload ? "workload" : "all",
                                                  workload, choice.chosen->id, refusal));
    return choice.chosen && !refusal ? choice.chosen : choice.fallback;
}

const Variant *contest_judge(Contest *contest, const GPtrArray *races, Choice choice)
{
    Delivered *delivered = KEPT(Delivered, .workloads = kept_list(), .rejected = kept_list());
    const char *refusal =
        choice.chosen ? winner_refusal(races, choice.chosen, choice.fallback) : NULL;
    const Variant *winner = accept_unless(refusal, choice, NULL, delivered);
    delivered->variant = winner->id;
    contest->report->delivered = delivered;
    if (winner == choice.chosen)
        delivered->gain = winner_gain(races, winner);
    FOR_EACH(const Race *, race, races) {
        rows_add_winner(race, winner, "all", contest->confirmed, contest->report);
        rows_add_peers(race, winner, contest->confirmed, contest->report);
    }
    return winner;
}

static void deliver_for(Contest *contest, const Race *race, const Variant *winner)
{
    g_ptr_array_add(contest->report->delivered->workloads, KEPT(NamedText, race->name, winner->id));
    rows_add_winner(race, winner, "workload", contest->confirmed, contest->report);
}

static Choice choose(const GPtrArray *races, const GPtrArray *variants)
{
    return (Choice){winner_choose(races, variants), winner_fallback(races)};
}

static Choice choose_on(Race *race, const GPtrArray *variants)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, race);
    return choose(alone, variants);
}

static GPtrArray *enter_finals(Contest *contest, Choice overall, const Choice *own)
{
    GPtrArray *finals = contest_enter(contest, "confirm", kept_list());
    FOR_EACH(Race *, race, finals) {
        enter(contest, race, overall.fallback);
        enter(contest, race, overall.chosen);
        enter(contest, race, own[race_index].fallback);
        enter(contest, race, own[race_index].chosen);
        FOR_EACH(const Entry *, peer, ((const Workload *)race->subject)->peers->entries)
            race_enter(race, (Contestant){rows_name_peer(peer->key), ENTERED_PEER,
                                          .subject = overall.chosen});
    }
    return finals;
}

/* With one build beside its baseline and no peer, nothing was chosen, and the first races serve. */
static gboolean needs_finals(const Contest *contest, const GPtrArray *variants)
{
    FOR_EACH(const Workload *, workload, contest->workloads)
        if (workload->peers->entries->len > 0)
            return TRUE;
    return variants->len > 2;
}

static void judge_all(Contest *contest, const GPtrArray *finals, Choice overall, const Choice *own)
{
    const Variant *winner = contest_judge(contest, finals, overall);
    FOR_EACH(const Race *, race, finals) {
        const Choice choice = own[race_index];
        if (finals->len == 1 && choice.chosen == overall.chosen) {
            deliver_for(contest, race, winner);
            continue;
        }
        const char *refusal = winner_refusal_on(race, choice.chosen, choice.fallback);
        deliver_for(contest, race,
                    accept_unless(refusal, choice, race->name, contest->report->delivered));
    }
}

static gboolean finish(const Contest *contest, GPtrArray *variants, GError **error)
{
    return !contest->finish || contest->finish(contest->track, variants, error);
}

/* Chooses for bin/ and for each race, and chooses again if a finalist cannot be finished. */
static gboolean choose_finalists(const Contest *contest, const GPtrArray *races,
                                 GPtrArray *variants, const char *general_profile, Choice *overall,
                                 Choice *own, GError **error)
{
    GPtrArray *general = kept_list(), *finalists = kept_list();
    FOR_EACH(const Variant *, variant, variants)
        if (!variant->profile || g_str_equal(variant->profile, general_profile))
            variants_add(general, variant);
    *overall = choose(races, general);
    if (!overall->chosen)
        return fail(error, "no tuned build got through its benchmark; see the warnings above");
    variants_add(finalists, overall->chosen);
    FOR_EACH(Race *, race, races)
        if ((own[race_index] = choose_on(race, variants)).chosen)
            variants_add(finalists, own[race_index].chosen);
    GPtrArray *finished = kept(g_ptr_array_copy(finalists, NULL, NULL));
    if (!finish(contest, finished, error))
        return FALSE;
    FOR_EACH(Variant *, variant, finalists)
        if (!variants_have(finished, variant))
            g_ptr_array_remove(variants, variant);
    return finished->len == finalists->len ||
           choose_finalists(contest, races, variants, general_profile, overall, own, error);
}

gboolean contest_decide(Contest *contest, const GPtrArray *entrants, const char *general_profile,
                        Schedule schedule, GError **error)
{
    GPtrArray *variants = kept(g_ptr_array_copy((GPtrArray *)entrants, NULL, NULL));
    const gboolean has_finals = needs_finals(contest, variants);
    const double confirming = has_finals ? CONFIRMING_SHARE * schedule.seconds : 0;
    if (!has_finals && !finish(contest, variants, error))
        return FALSE;
    const GPtrArray *races = contest_enter(contest, "measure", variants);
    schedule.seconds -= confirming;
    if (!races_run(contest->track, races, schedule, error))
        return FALSE;
    rows_add_races(races, contest->surveyed, contest->report);

    Choice overall;
    g_autofree Choice *own = g_new0(Choice, races->len);
    if (!choose_finalists(contest, races, variants, general_profile, &overall, own, error))
        return FALSE;
    if (has_finals) {
        races = enter_finals(contest, overall, own);
        schedule.seconds = confirming;
        if (!races_run(contest->track, races, schedule, error))
            return FALSE;
    }
    judge_all(contest, races, overall, own);
    return TRUE;
}

void contest_settle(const Contest *contest)
{
    claims_settle(contest->surveyed, RISK_OF_THE_SURVEYED);
    claims_settle(contest->confirmed, RISK_OF_THE_CONFIRMED);
}
