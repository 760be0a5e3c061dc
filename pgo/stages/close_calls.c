/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/close_calls.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/stamp.h"
#include "stages/measure.h"

/* Of the time for measuring. */
#define SETTLING_SHARE 0.1

enum {
    LEAST_LAUNCHES = 4
};

/* Each has its own profile, which changes what is best. One that fails is only left out. */
static gboolean build_trials(Builds *builds, const GPtrArray *guided, GPtrArray *trials,
                             GError **error)
{
    GPtrArray *wanted = kept_list();
    FOR_EACH(const Variant *, variant, guided)
        variants_add(wanted, variant_trainee(variant));
    if (!builds_ensure_guides(builds, wanted, (Patience){0}, error))
        return FALSE;
    g_ptr_array_set_size(wanted, 0);
    FOR_EACH(const Variant *, variant, guided) {
        const Guiding *guiding = builds_guiding(builds, variant);
        for (guint rank = 0; guiding->ranks[1] && rank < GUIDE_RANKS; rank++)
            if (guiding->ranks[rank])
                variants_add(wanted, variant_trial(variant, rank));
    }
    builds_expect(builds, wanted);
    if (!builds_ensure(builds, wanted, (Patience){.drops_failures = TRUE}, error))
        return FALSE;
    g_ptr_array_extend(trials, builds_usable_among(builds, wanted), NULL, NULL);
    return TRUE;
}

/* A workload that is held out of training has no say, unless no other is measured. */
static GPtrArray *enter(Contest *contest, const GPtrArray *trials)
{
    GPtrArray *trained = kept_list();
    FOR_EACH(Workload *, workload, contest->workloads)
        if (workload_is_trained(workload))
            g_ptr_array_add(trained, workload);
    contest->workloads = trained->len > 0 ? trained : contest->workloads;
    GPtrArray *races = contest_enter(contest, "settle", kept_list());
    FOR_EACH(Race *, race, races) {
        FOR_EACH(const Variant *, trial, trials)
            race_enter(race, (Contestant){trial->id, .subject = trial});
        race_enter_control(race, race->contestants->pdata[0]);
    }
    return races;
}

static gboolean race_unless_done(const Workspace *workspace, const Builds *builds,
                                 const Contest *contest, GError **error)
{
    const char *stamp = kept_take(out_path(workspace->out, "work/guides/settled.json"));
    const Schedule schedule = {SETTLING_SHARE * workspace->project->measure_for,
                               .least_launches = LEAST_LAUNCHES};
    g_autoptr(Inputs) inputs = measure_inputs(workspace, builds, contest->races);
    const json_t *samples = stamp_reuse("close call", stamp, inputs, workspace->retrain);
    if (samples) {
        samples_restore(contest->races, samples);
        return TRUE;
    }
    const gint64 since = file_clock();
    return races_run(contest->track, contest->races, schedule, error) &&
           measure_stamp(stamp, inputs, contest->races, since, error);
}

static gboolean loses_somewhere(const GPtrArray *races, const char *id, const char *first)
{
    FOR_EACH(const Race *, race, races)
        if (race_compare(race, race_find(race, id), race_find(race, first)).high < 1 - SAME_WITHIN)
            return TRUE;
    return FALSE;
}

/* The replay's choice stands unless another is shown to be faster, and trades no workload away. */
static void settle(Guiding *guiding, const Variant *variant, const GPtrArray *races)
{
    const char *first = variant_trial(variant, 0)->id;
    Estimate best = {0};
    Guide *rival = NULL;
    gboolean wins = FALSE;
    for (guint rank = 1; rank < GUIDE_RANKS; rank++) {
        const char *id = variant_trial(variant, rank)->id;
        const Estimate lead = races_compare(races, id, first);
        const gboolean is_better = lead.low > 1 && !loses_somewhere(races, id, first);
        if (lead.ratio > 0 && (is_better != wins ? is_better : lead.ratio > best.ratio)) {
            best = lead;
            rival = guiding->ranks[rank];
            wins = is_better;
        }
    }
    if (wins) {
        rival->in_program = KEPT(Lead, best.ratio, best.low, best.high);
        guide_note_upset(rival, guiding->ranks[0]);
        guiding->guide = rival;
    } else if (rival) {
        guiding->ranks[0]->in_program = KEPT(Lead, 1 / best.ratio, 1 / best.high, 1 / best.low);
    }
}

gboolean close_calls_settle(const Workspace *workspace, Builds *builds, const GPtrArray *variants,
                            const char *profile, GError **error)
{
    const Project *project = workspace->project;
    GPtrArray *guided = kept_list(), *trials = kept_list();
    FOR_EACH(const Variant *, variant, variants)
        if (variant_is_guided(variant) && g_strcmp0(variant->profile, profile) == 0 &&
            project_measures(project) && !project->quick)
            variants_add(guided, variant);
    if (!build_trials(builds, guided, trials, error))
        return FALSE;
    if (trials->len == 0)
        return TRUE;
    Contest *contest = measure_begin(workspace, builds, report_new());
    GPtrArray *races = enter(contest, trials);
    if (!race_unless_done(workspace, builds, contest, error))
        return FALSE;
    measure_release(contest);
    FOR_EACH(const Variant *, variant, guided)
        settle(builds_guiding(builds, variant), variant, races);
    g_ptr_array_extend(builds_guiding(builds, trials->pdata[0])->races, races, NULL, NULL);
    return TRUE;
}
