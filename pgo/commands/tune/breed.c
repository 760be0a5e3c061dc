/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/breed.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "build/build.h"
#include "build/meson.h"
#include "check/check.h"
#include "commands/tune/refine.h"
#include "guide/guide.h"
#include "toolchain/family.h"
#include "train/train.h"

#define NO_TIME "it does not fit beside the time kept for confirming; raise --budget"
#define NO_STEPS "none"

enum {
    STEP_BUILD_FACTOR = 2, /* LTO and BOLT make a build slower than the baseline's */
    LEAST_BUILD_SECONDS = 1,
    SLOW_BUILD_SECONDS = 5
};

static gboolean check_one(const Plan *plan, Variant *variant, GError **error)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, variant);
    return check_variants(plan, alone, error);
}

static gboolean build_and_check(const Search *search, Variant *variant, GError **error)
{
    search_expect(search, MAX(search->build_seconds, SLOW_BUILD_SECONDS));
    if (!build_one(search->plan, variant, error))
        return FALSE;
    json_object_set_new(variant->facts, "guards",
                        schema_write(&GUARDS_SCHEMA, guide_check(search->plan->guide, variant)));
    search_expect(search, search->check_seconds);
    return check_one(search->plan, variant, error);
}

/* The facts keep these times, for a search that finds the baseline built already. */
static gboolean build_and_time(Search *search, Variant *baseline, GError **error)
{
    const double start = now();
    search->plan->time_limit = G_MAXDOUBLE;
    if (!build_one(search->plan, baseline, error) || !check_one(search->plan, baseline, error))
        return FALSE;
    const double check = json_figure(baseline->facts, "check_seconds");
    const double whole = LEAST_BUILD_SECONDS + json_figure(baseline->facts, "seconds") + check;
    search->check_seconds = MAX(search->check_seconds, check);
    search->build_seconds = MAX(search->build_seconds, MAX(whole, now() - start));
    return TRUE;
}

/* The search goes on without a candidate, unless it was the user or the disk that stopped it. */
static gboolean survive(const Search *search, Variant *variant, GError *cause, GError **error)
{
    if (cause && (!interrupt_check(NULL) || out_disk_is_full(search->plan->out->path))) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    if (cause)
        variant_drop(variant, cause->message);
    g_clear_error(&cause);
    return TRUE;
}

gboolean breed_baseline(Search *search, const Compiler *compiler, GError **error)
{
    Plan *plan = search->plan;
    const gboolean is_first = search->candidates->len == 0;
    if (!is_first && !search_affords(search, 4 * search->build_seconds, 4)) {
        search_skip(search, compiler, "everything", NO_TIME);
        return TRUE;
    }
    const char *copy = plan->copies->pdata[0] ? copy_mode_find(BASELINE_COPY) : NULL;
    Variant *variant = plan_add(plan, compiler, copy, STAGE_PLAIN, NULL, NULL);
    GError *cause = NULL;
    if (!build_and_time(search, variant, is_first ? error : &cause) && is_first)
        return FALSE;
    search_add(search, variant, NULL, "baseline");
    return survive(search, variant, cause, error);
}

static gboolean train_and_build(Search *search, Variant *tuned, GError **error)
{
    Plan *plan = search->plan;
    Variant *trainee = plan_add(plan, tuned->compiler, tuned->copy, STAGE_INSTRUMENT, NULL, NULL);
    g_autoptr(json_t) records = json_array();
    plan->time_limit = G_MAXDOUBLE;
    if (search->train_seconds > 0)
        search_expect(search, MAX(search->train_seconds, SLOW_BUILD_SECONDS));
    if ((variant_is_guided(trainee) && !plan->guide && !guide_prepare(plan, error)) ||
        !build_one(plan, trainee, error) ||
        !train_variant(plan, trainee, search->retrain, records, error))
        return FALSE;
    double seconds = search->build_seconds;
    JSON_FOR_EACH(record, records)
        seconds += json_figure(record, "seconds");
    search->train_seconds = MAX(search->train_seconds, seconds);
    json_array_extend(json_object_get(search->record, "training"), records);
    return build_and_check(search, tuned, error);
}

static gboolean enter(const Search *search, Candidate *candidate, GError *cause, GPtrArray *field,
                      GError **error)
{
    g_ptr_array_add(field, candidate);
    return survive(search, candidate->variant, cause, error);
}

/* The very first is made whatever it costs, and if it cannot be trained then nothing can. */
static gboolean breed_copy(Search *search, Candidate **parent, const char *copy, GPtrArray *field,
                           GError **error)
{
    Plan *plan = search->plan;
    const Variant *before = (*parent)->variant;
    g_autofree char *change =
        before->profile ? g_strdup_printf("copy mode %s", copy) : g_strdup("PGO");
    if (field->len > 0 &&
        !search_affords(search, search->train_seconds + search->build_seconds, field->len + 3)) {
        search_skip(search, before->compiler, change, NO_TIME);
        return TRUE;
    }
    Variant *tuned =
        plan_add(plan, before->compiler, copy, STAGE_USE, plan->profiles->pdata[0], NULL);
    GError *cause = NULL;
    if (!train_and_build(search, tuned, &cause) && search->train_seconds == 0) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    Candidate *candidate = search_add(search, tuned, *parent, change);
    if (!before->profile)
        *parent = candidate;
    return enter(search, candidate, cause, field, error);
}

/* Copy modes are the outer loop, so that a short budget still reaches every compiler. */
gboolean breed_profiled(Search *search, GPtrArray *field, GError **error)
{
    g_autoptr(GPtrArray) parents = g_ptr_array_new();
    FOR_EACH(Candidate *, baseline, search->candidates)
        if (!baseline->variant->dropped)
            g_ptr_array_add(parents, baseline);
    FOR_EACH(const char *, copy, search->plan->copies)
        for (guint i = 0; i < parents->len; i++)
            if (!breed_copy(search, (Candidate **)&parents->pdata[i], copy, field, error))
                return FALSE;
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

gboolean breed_check_names(const Project *project, GError **error)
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

static char *find_obstacle(const Search *search, const Variant *parent, const Step *step,
                           guint lanes)
{
    g_autofree char *folder = out_path(search->plan->out, "work/step-probe");
    g_autoptr(json_t) options = meson_options(parent);
    const double cost = STEP_BUILD_FACTOR * search->build_seconds +
                        (step_trains(step) ? STEP_BUILD_FACTOR * search->train_seconds : 0);
    if (step->kind == STEP_LINK_TIME && g_str_equal(json_text(options, "b_lto"), "true"))
        return g_strdup("the project has b_lto already");
    if (step->kind == STEP_BOLT && search->plan->project->cross_files->len > 0)
        return g_strdup("BOLT's runtime is for this machine, and this is a cross build");
    char *obstacle = step_obstacle(step, parent->compiler, folder);
    /* These are many, come first and seldom pay, so they must leave time for the later rounds. */
    const guint room = step->kind == STEP_STRING_OPERATIONS ? 2 : 1;
    return obstacle || search_affords(search, room * cost, room * lanes) ? obstacle
                                                                         : g_strdup(NO_TIME);
}

gboolean breed_steps(Search *search, Candidate *parent, StepKind kind, GPtrArray *field,
                     GError **error)
{
    Plan *plan = search->plan;
    const Variant *before = parent->variant;
    for (const Step *step = before->compiler->family->steps; step->name; step++) {
        if (step->kind != kind || before->dropped || !is_wanted(plan->project, step))
            continue;
        g_autofree char *obstacle = find_obstacle(search, before, step, field->len + 4);
        if (!interrupt_check(error))
            return FALSE;
        if (obstacle) {
            search_skip(search, before->compiler, step->title, obstacle);
            continue;
        }
        Variant *child = refine_derive(plan, before, step);
        GError *cause = NULL;
        search_expect(search, MAX(search->train_seconds, SLOW_BUILD_SECONDS));
        if (refine_profile(plan, before, child, search->retrain, &cause))
            build_and_check(search, child, &cause);
        if (!enter(search, search_add(search, child, parent, step->title), cause, field, error))
            return FALSE;
    }
    return TRUE;
}
