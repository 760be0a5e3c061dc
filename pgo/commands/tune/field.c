/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/field.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "stages/close_calls.h"
#include "stages/measure.h"
#include "stages/step_profile.h"
#include "toolchain/family.h"

#define NO_TIME "it does not fit beside the time kept for confirming; raise --budget"
#define NO_STEPS "none"

enum {
    STEP_BUILD_FACTOR = 2, /* LTO and BOLT make a build slower than the baseline's */
    LEAST_BUILD_SECONDS = 1,
    SLOW_BUILD_SECONDS = 5
};

/* Variants that are to be built together. */
typedef struct {
    Search *search;
    GPtrArray *field, *waiting;
    double seconds; /* that those are expected to take */
} Entries;

static void skip(Search *search, const Variant *variant, const char *change, const char *reason)
{
    note("skipping %s with %s: %s", change, variant_compiler_name(variant), reason);
    g_ptr_array_add(search->story->skipped,
                    KEPT(SkippedStep, variant_compiler_name(variant), change, reason));
}

/* room is how many times over it has to fit. */
static void enter_if_affordable(Entries *entries, const Variant *variant, double seconds,
                                guint room)
{
    const gboolean is_baseline = variant_is_baseline(variant);
    if (!search_affords(entries->search, room * (entries->seconds + seconds),
                        room * (entries->field->len + 4))) {
        skip(entries->search, variant,
             is_baseline ? "everything" : search_change(entries->search, variant), NO_TIME);
        return;
    }
    entries->seconds += seconds;
    variants_add(entries->waiting, variant);
    if (!is_baseline)
        variants_add(entries->field, variant);
}

/* Builds side by side take no less each than one alone, so none is hung before ten times that. */
static gboolean build_waiting(Entries *entries, GError **error)
{
    const Search *search = entries->search;
    const Patience patience = {TRUE,
                               2 * search_limit_for(MAX(search->build_seconds, SLOW_BUILD_SECONDS)),
                               search_limit_for(MAX(search->train_seconds, SLOW_BUILD_SECONDS)),
                               search_limit_for(search->check_seconds)};
    const gboolean built = builds_ensure(search->run->builds, entries->waiting, patience, error);
    *entries = (Entries){entries->search, entries->field, .waiting = kept_list()};
    return built;
}

/* The first baseline and the first profile are made whatever they cost, and show what that is. If
 * they fail, so would all. One launch shows that the benchmarks work. */
static gboolean build_least_search(Search *search, const Variant *tuned, GError **error)
{
    Builds *builds = search->run->builds;
    GPtrArray *alone = kept_list();
    variants_add(alone, variant_baseline(tuned));
    if (!builds_ensure(builds, alone, (Patience){0}, error))
        return FALSE;
    const Build *baseline = builds_find(builds, alone->pdata[0]);
    search->check_seconds = baseline->check_seconds;
    search->build_seconds = LEAST_BUILD_SECONDS + baseline->seconds + baseline->check_seconds;

    const GPtrArray *races = search_enter(search, "time", alone);
    const double start = now();
    if (!search_race(search, races, 0, 1, error))
        return FALSE;
    search->turn_seconds = (now() - start) / ((const Race *)races->pdata[0])->contestants->len;
    measure_limit(search->contest, search_limit_for(search->turn_seconds));

    alone->pdata[0] = (void *)tuned;
    if (!builds_ensure_profiles(builds, alone, (Patience){0}, error))
        return FALSE;
    search->train_seconds = search->build_seconds;
    FOR_EACH(const Training *, training, builds_trainings(builds))
        search->train_seconds += training->seconds;
    return TRUE;
}

static gboolean is_called(const Step *step, const char *name)
{
    return g_ascii_strcasecmp(step->name, name) == 0 ||
           (step->kind == STEP_STRING_OPERATIONS && g_ascii_strcasecmp("stringop", name) == 0);
}

static gboolean is_wanted(const Project *project, const Step *step)
{
    FOR_EACH(const char *, name, project->steps)
        if (is_called(step, name))
            return TRUE;
    return project->steps->len == 0;
}

gboolean field_check_steps(const Project *project, GError **error)
{
    FOR_EACH(const char *, name, project->steps) {
        g_autoptr(Strings) known = strings_new();
        gboolean found = g_ascii_strcasecmp(name, NO_STEPS) == 0;
        for (const Family *const *family = FAMILIES; *family; family++)
            for (const Step *step = (*family)->steps; step->name; step++) {
                strings_add_new(known, step->name);
                found |= is_called(step, name);
            }
        g_autofree char *list = strings_join(known, ", ");
        if (!found)
            return fail_usage(error, "unknown step '%s'; the steps are: %s; or " NO_STEPS, name,
                              list);
    }
    return TRUE;
}

static const char *find_obstacle(const Build *parent, const Step *step)
{
    if (step->kind == STEP_LINK_TIME && parent->configuration->has_lto)
        return "the project has b_lto already";
    if (step->kind == STEP_BOLT && parent->folder.project->cross_files->len > 0)
        return "BOLT's runtime is for this machine, and this is a cross build";
    return kept_take(step_obstacle(step, parent->variant->compiler));
}

/* The steps for memcpy are many, come first and seldom pay, so must leave time for the rest. */
static void enter_steps(Entries *entries, const Variant *variant, StepKind kind)
{
    Search *search = entries->search;
    const Build *parent = builds_usable(search->run->builds, variant);
    for (const Step *step = variant->compiler->family->steps;
         parent && variant->profile && step->name; step++) {
        if (step->kind != kind || !is_wanted(parent->folder.project, step))
            continue;
        const char *obstacle = find_obstacle(parent, step);
        const double cost =
            STEP_BUILD_FACTOR * (search->build_seconds + step_trains(step) * search->train_seconds);
        if (!obstacle)
            enter_if_affordable(entries, variant_with_step(variant, step), cost,
                                kind == STEP_STRING_OPERATIONS ? 2 : 1);
        else if (interrupt_check(NULL))
            skip(search, variant, step->title, obstacle);
    }
}

/* A copy mode may do better without a profile. Its objects are mostly there by now. */
static void enter_unprofiled(Entries *entries)
{
    const Search *search = entries->search;
    FOR_EACH(const Variant *, tuned, search->run->lineup->tuned) {
        const Variant *plain = variant_with_profile(tuned, NULL);
        if (!variant_is_baseline(plain) && builds_usable(search->run->builds, tuned))
            enter_if_affordable(entries, plain, search->build_seconds, 2);
    }
}

/* A short budget leaves them as the replay chose them. */
static gboolean settle_guides(const Entries *entries, GError **error)
{
    const Search *search = entries->search;
    const guint trials = GUIDE_RANKS * search->run->lineup->baselines->len;
    return !search_affords(
               search,
               2 * (entries->seconds + trials * (search->train_seconds + search->build_seconds)),
               2 * (entries->field->len + trials)) ||
           close_calls_settle(&search->run->workspace, search->run->builds, entries->waiting,
                              search->run->lineup->profiles->pdata[0], error);
}

/* Copy modes are the outer loop, so that a short budget still reaches every compiler. */
GPtrArray *field_first(Search *search, GError **error)
{
    const Lineup *lineup = search->run->lineup;
    const Variant *first = lineup->tuned->pdata[0];
    Entries entries = {search, kept_list(), .waiting = kept_list()};
    if (!build_least_search(search, first, error))
        return NULL;
    FOR_EACH(const Variant *, baseline, lineup->baselines)
        if (baseline_index > 0)
            enter_if_affordable(&entries, baseline, search->build_seconds, 4);
    if (!build_waiting(&entries, error))
        return NULL;
    variants_add(entries.field, first);
    variants_add(entries.waiting, first);
    FOR_EACH(const char *, copy, lineup->copies)
        FOR_EACH(const Variant *, tuned, lineup->tuned)
            if (tuned != first && g_strcmp0(tuned->copy, copy) == 0 &&
                builds_usable(search->run->builds, variant_baseline(tuned)))
                enter_if_affordable(&entries, tuned, search->train_seconds + search->build_seconds,
                                    1);
    if (!settle_guides(&entries, error) || !build_waiting(&entries, error))
        return NULL;
    enter_unprofiled(&entries);
    /* These shape only memcpy, and may be just what it needs to win: so before it can lose. */
    FOR_EACH(const Variant *, tuned, lineup->tuned)
        if (!tuned->copy || g_str_equal(tuned->copy, "cc"))
            enter_steps(&entries, tuned, STEP_STRING_OPERATIONS);
    return build_waiting(&entries, error) ? entries.field : NULL;
}

GPtrArray *field_with_steps(Search *search, const GPtrArray *leaders, StepKind kind, GError **error)
{
    Entries entries = {search, kept_list(), .waiting = kept_list()};
    FOR_EACH(const Variant *, leader, leaders)
        enter_steps(&entries, leader, kind);
    return build_waiting(&entries, error) ? entries.field : NULL;
}
