/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/migrate/costly.h"

#include "base/console.h"
#include "commands/compare/revisions.h"
#include "stages/measure.h"

/* A loss below this is not worth keeping rte_memcpy for, and is mostly the luck of the code. */
#define LEAST_COST 0.01
/* Of --measure-for, for each round. */
#define ROUND_SHARE 0.5

/* What some variants lose against the base, at worst over workloads and compilers. */
typedef struct {
    const char *workload, *compiler;
    const char *failure; /* of a build, a check or a benchmark; or NULL */
    Estimate estimate;
    double bound;
    gboolean is_loss;
} Cost;

typedef struct Group Group;
struct Group {
    GPtrArray *calls, *variants;
    Group *halves[2];
    Cost cost;
};

static Cost cost_of(const Builds *builds, const GPtrArray *races, const GPtrArray *variants)
{
    Cost cost = {.estimate.ratio = G_MAXDOUBLE};
    FOR_EACH(const Variant *, variant, variants) {
        if (!builds_usable(builds, variant))
            return (Cost){.compiler = variant_compiler_name(variant),
                          .failure = builds_find(builds, variant)->facts->dropped,
                          .is_loss = TRUE};
        FOR_EACH(const Race *, race, races) {
            const Estimate own = race_compare(race, race_find(race, variant->id),
                                              race_find(race, variant_reference(variant)->id));
            const gboolean is_loss = own.high < 1 && own.ratio < 1 - LEAST_COST;
            const double bound = MAX(cost.bound, 1 - own.low);
            if (is_loss != cost.is_loss ? is_loss : own.ratio < cost.estimate.ratio)
                cost = (Cost){race->name, variant_compiler_name(variant), NULL, own,
                              .is_loss = is_loss};
            cost.bound = bound;
        }
    }
    return cost;
}

static gboolean race_for_a_round(const Run *run, const Contest *contest, const GPtrArray *races,
                                 GError **error)
{
    Schedule schedule = measure_schedule(run->workspace.project);
    schedule.seconds *= ROUND_SHARE;
    return races_run(contest->track, races, schedule, error);
}

static gboolean is_unexplained(const Group *group)
{
    return group->cost.is_loss && group->halves[0] && !group->halves[0]->cost.is_loss &&
           !group->halves[1]->cost.is_loss;
}

/* It goes on for as long again if a group's loss shows in neither half. */
static gboolean race_groups(const Run *run, Contest *contest, const GPtrArray *groups, guint round,
                            GError **error)
{
    GPtrArray *variants = kept_list();
    FOR_EACH(const Group *, group, groups)
        g_ptr_array_extend(variants, builds_usable_among(run->builds, group->variants), NULL, NULL);
    const GPtrArray *races = contest_enter(contest, kept_printf("round-%u", round), variants);
    gboolean is_open = TRUE;
    for (guint tries = 0; is_open && tries < 2; tries++) {
        if (variants->len > 0 && !race_for_a_round(run, contest, races, error))
            return FALSE;
        is_open = FALSE;
        FOR_EACH(Group *, group, groups)
            group->cost = cost_of(run->builds, races, group->variants);
        FOR_EACH(const Group *, group, groups)
            is_open |= is_unexplained(group);
    }
    measure_release(contest);
    return TRUE;
}

static Group *group_new(const Migrating *migrating, const GPtrArray *calls, guint from, guint to,
                        GError **error)
{
    Group *group = KEPT(Group, .calls = kept_list());
    for (guint i = from; i < to; i++)
        g_ptr_array_add(group->calls, calls->pdata[i]);
    const Source *source = migrating_try(migrating, group->calls, error);
    if (source)
        group->variants = revisions_variants(migrating->run->lineup->baselines, source);
    return source ? group : NULL;
}

static void decide(const Group *group)
{
    const Cost *cost = &group->cost;
    FOR_EACH(const Call *, call, group->calls) {
        CallFacts *facts = call->facts;
        facts->outcome = cost->failure ? CALL_FAILS : cost->is_loss ? CALL_COSTS : CALL_FREE;
        facts->group = group->calls->len;
        facts->bound = cost->is_loss ? 0 : cost->bound;
        facts->workload = cost->workload;
        facts->compiler = cost->compiler;
        facts->reason = cost->failure;
        facts->estimate = cost->estimate;
    }
}

static void suspect_or_free(Group *group, GPtrArray *suspects)
{
    if (group->cost.is_loss)
        g_ptr_array_add(suspects, group);
    else
        decide(group);
}

/* Each suspect is raced again beside its halves. So a call is blamed only if it lost twice, and its
 * figure is from a race that did not single it out. Returns the next suspects. */
static GPtrArray *narrow(const Migrating *migrating, Contest *contest, const GPtrArray *suspects,
                         guint round, GError **error)
{
    GPtrArray *groups = kept_list(), *next = kept_list();
    FOR_EACH(Group *, group, suspects) {
        const guint ends[] = {0, group->calls->len / 2, group->calls->len};
        g_ptr_array_add(groups, group);
        for (guint i = 0; i < 2 && group->calls->len > 1; i++) {
            if (!(group->halves[i] =
                      group_new(migrating, group->calls, ends[i], ends[i + 1], error)))
                return NULL;
            g_ptr_array_add(groups, group->halves[i]);
        }
    }
    if (!race_groups(migrating->run, contest, groups, round, error))
        return NULL;
    FOR_EACH(const Group *, group, suspects) {
        if (!group->halves[0] || is_unexplained(group))
            decide(group);
        else
            for (guint i = 0; i < 2; i++)
                suspect_or_free(group->halves[i], next);
    }
    return next;
}

static gboolean is_undecided(const Call *call)
{
    return call->facts->runs > 0 && g_str_equal(call->facts->outcome, CALL_UNEXERCISED);
}

gboolean costly_find(const Migrating *migrating, GError **error)
{
    Run *run = migrating->run;
    const GPtrArray *calls = calls_that(migrating, is_undecided);
    if (calls->len == 0)
        return TRUE;
    Contest *contest = measure_begin(&run->workspace, run->builds, run->report);
    GPtrArray *first = kept_list(), *suspects = kept_list();
    g_ptr_array_add(first, group_new(migrating, calls, 0, calls->len, error));
    if (!first->pdata[0] || !race_groups(run, contest, first, 1, error))
        return FALSE;
    suspect_or_free(first->pdata[0], suspects);
    for (guint round = 2; suspects && suspects->len > 0; round++)
        suspects = narrow(migrating, contest, suspects, round, error);
    g_ptr_array_extend(run->races, contest->races, NULL, NULL);
    return suspects != NULL;
}

static void add_remedy(const Migrating *migrating, const char *name, const GPtrArray *races,
                       const GPtrArray *variants)
{
    const Cost cost = cost_of(migrating->run->builds, races, variants);
    if (!cost.failure && cost.estimate.ratio > 0)
        g_ptr_array_add(migrating->facts->remedies, KEPT(Remedy, name, cost.workload, cost.compiler,
                                                         !cost.is_loss, cost.estimate));
}

gboolean costly_try_remedies(const Migrating *migrating, GError **error)
{
    Run *run = migrating->run;
    const GPtrArray *calls = calls_with(migrating, CALL_COSTS);
    if (calls->len == 0 || run->lineup->tuned->len == 0)
        return TRUE;
    const Source *source = migrating_try(migrating, calls, error);
    if (!source)
        return FALSE;
    GPtrArray *profiled = revisions_variants(run->lineup->tuned, source), *guided = kept_list();
    GPtrArray *all = kept(g_ptr_array_copy(profiled, NULL, NULL));
    FOR_EACH(const Variant *, variant, profiled)
        variants_add(guided, variant_with_copy(variant, GUIDED_COPY));
    g_ptr_array_extend(all, guided, NULL, NULL);
    builds_record_in(run->builds, source);
    const Patience patience = {.drops_failures = TRUE};
    if (!builds_ensure(run->builds, run->lineup->tuned, patience, error))
        return FALSE;
    if (builds_usable_among(run->builds, run->lineup->tuned)->len < run->lineup->tuned->len)
        return TRUE;
    if (!builds_ensure(run->builds, all, patience, error))
        return FALSE;
    Contest *contest = measure_begin(&run->workspace, run->builds, run->report);
    const GPtrArray *races =
        contest_enter(contest, "remedies", builds_usable_among(run->builds, all));
    if (builds_usable_among(run->builds, all)->len > 0 &&
        !race_for_a_round(run, contest, races, error))
        return FALSE;
    measure_release(contest);
    add_remedy(migrating, "profile", races, profiled);
    add_remedy(migrating, "guided", races, guided);
    g_ptr_array_extend(run->races, contest->races, NULL, NULL);
    return TRUE;
}
