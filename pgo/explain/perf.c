/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/perf.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "base/stamp.h"
#include "explain/perf_tools.h"
#include "sites/site.h"

#define START_UP_SECONDS 0.25

typedef struct {
    const char *name, *yield;
    json_t *(*observe)(const Observation *, GError **);
    gboolean is_on, is_timed;
} Instrument;

typedef struct {
    const Plan *plan;
    const json_t *hot_sites;
    json_t *record;
    char *events;
    Instrument instruments[3];
    double seconds_left;
    double seconds_each; /* for a variant, last time */
} Survey;

static char *key_of(const Observation *of)
{
    Fingerprint *print = fingerprint_new();
    for (const char *const *text = WORDS(of->variant->key, of->workload->fingerprint, of->events);
         *text; text++)
        fingerprint_text(print, *text);
    JSON_FOR_EACH(site, of->hot_sites) {
        g_autofree char *place = site_place(site);
        fingerprint_text(print, place);
    }
    return fingerprint_finish(print);
}

/* {"found", "seconds"}. The time is kept, so that a second run makes the same choice. */
static json_t *observe_unless_done(const Observation *of, const Instrument *instrument,
                                   GError **error)
{
    g_autofree char *key = key_of(of);
    g_autofree char *stamp = out_path(of->plan->out, "work/observed/%s/%s/%s.json",
                                      instrument->name, of->variant->id, of->workload->name);
    json_t *done = stamp_read(stamp, key);
    if (done)
        return done;
    const double start = now();
    json_t *found = instrument->observe(of, error);
    g_autoptr(json_t) fresh =
        found ? json_pack("{so sf}", "found", found, "seconds", now() - start) : NULL;
    return fresh && stamp_write(stamp, key, fresh, error) ? g_steal_pointer(&fresh) : NULL;
}

/* An instrument that fails once is put away. */
static void observe(Survey *survey, const Workload *workload, const Variant *variant,
                    gboolean has_time)
{
    const Observation of = {survey->plan, variant, workload, survey->hot_sites, survey->events};
    g_autoptr(json_t) row =
        json_pack("{ss ss}", "workload", workload->name, "variant", variant->id);
    const size_t empty = json_object_size(row);
    double seconds = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(survey->instruments) && interrupt_check(NULL); i++) {
        Instrument *instrument = &survey->instruments[i];
        if (!instrument->is_on || (instrument->is_timed && !has_time))
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(json_t) done = observe_unless_done(&of, instrument, &cause);
        json_object_update(row, json_object_get(done, "found"));
        seconds += instrument->is_timed ? json_figure(done, "seconds") : 0;
        instrument->is_on = done != NULL;
        if (!done && interrupt_check(NULL))
            warn("%s are missing from %s on '%s' onwards: %s", instrument->yield, variant->id,
                 workload->name, cause->message);
    }
    survey->seconds_left -= seconds;
    survey->seconds_each = has_time ? seconds : survey->seconds_each;
    if (json_object_size(row) > empty)
        json_array_append(json_object_get(survey->record, "perf"), row);
}

static void add_candidate(GPtrArray *variants, Variant *variant)
{
    if (variant && variant_is_candidate(variant) && !g_ptr_array_find(variants, variant, NULL))
        g_ptr_array_add(variants, variant);
}

/* The first two copy modes, each without a profile and with the workload's; and the winner. */
static GPtrArray *variants_for(const Survey *survey, const Workload *workload,
                               const Compiler *compiler)
{
    const Plan *plan = survey->plan;
    const char *own = workload->twin_of ? workload->twin_of : workload->name;
    const char *profile = strings_contain(plan->profiles, own) ? own : plan->profiles->pdata[0];
    GPtrArray *variants = g_ptr_array_new();
    for (guint i = 0; i < MIN(plan->copies->len, 2); i++) {
        add_candidate(variants,
                      plan_find(plan, compiler, plan->copies->pdata[i], STAGE_PLAIN, NULL));
        add_candidate(variants,
                      plan_find(plan, compiler, plan->copies->pdata[i], STAGE_USE, profile));
    }
    const json_t *winners =
        json_object_get(json_object_get(survey->record, "delivered"), "workloads");
    Variant *winner = plan_find_id(plan, json_text(winners, workload->name));
    add_candidate(variants, winner && winner->compiler == compiler ? winner : NULL);
    return variants;
}

static double guess_seconds(const Survey *survey, const Workload *workload)
{
    double seconds = 0;
    JSON_FOR_EACH(training, workload->serve ? NULL : json_object_get(survey->record, "training"))
        if (g_str_equal(json_text(training, "workload"), workload->name))
            seconds = workload->train_for > 0 ? workload->warm_up + MIN(workload->train_for, 1)
                                              : json_figure(training, "seconds");
    return MAX(survey->seconds_each, START_UP_SECONDS + seconds);
}

/* Half a comparison is of no use, so a compiler's variants are taken or left together. */
static gboolean observe_together(Survey *survey, const Workload *workload, const Compiler *compiler)
{
    g_autoptr(GPtrArray) variants = variants_for(survey, workload, compiler);
    const double needed = guess_seconds(survey, workload) * variants->len;
    const gboolean has_time = survey->seconds_left > needed / 2;
    progress_begin("observe", workload->name);
    FOR_EACH(const Variant *, variant, variants)
        observe(survey, workload, variant, has_time);
    progress_end("observe");
    return has_time;
}

static gboolean is_observed(const Workload *workload)
{
    return !workload_is_study(workload) &&
           (workload_is_measured(workload) || workload_is_trained(workload));
}

static void observe_all(Survey *survey, Strings *notes)
{
    const Plan *plan = survey->plan;
    g_autoptr(GPtrArray) workloads = project_workloads(plan->project, is_observed);
    const guint pairs = workloads->len * plan->compilers->len;
    guint left_out = 0;
    progress_expect("observe", pairs, survey->seconds_left / MAX(pairs, 1));
    FOR_EACH(const Workload *, workload, workloads)
        FOR_EACH(const Compiler *, compiler, plan->compilers)
            left_out += !observe_together(survey, workload, compiler);
    if (left_out > 0 && survey->instruments[0].is_on)
        strings_addf(notes,
                     "perf had no time for %u of the %u pairs of a workload and a compiler; "
                     "--perf-for SECONDS gives it more.",
                     left_out, pairs);
}

static char *probe_perf(const Plan *plan, Strings *notes)
{
    g_autoptr(GError) cause = NULL;
    char *events = plan->project->perf_for > 0 ? instruments_probe(&cause) : NULL;
    if (cause && interrupt_check(NULL))
        warn("the report has no counters and no shares of time: %s", cause->message);
    if (events && !*events)
        strings_add(notes, "This machine has no hardware counters, so there are no figures for "
                           "cycles, instructions or misses.");
    return events;
}

static gboolean can_simulate(const Project *project)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (project->callgrind && !valgrind)
        warn(
            "the report has no simulated counts: valgrind is not installed (apt install valgrind)");
    return project->callgrind && valgrind;
}

void perf_add(const Plan *plan, const json_t *hot_sites, json_t *record)
{
    const Project *project = plan->project;
    g_autoptr(Strings) notes = strings_new();
    json_object_set_new(record, "perf", json_array());
    if (plan->exe_wrapper->len > 0) {
        strings_add(notes, "The programs run through a wrapper, so perf was not used.");
    } else {
        g_autofree char *events = probe_perf(plan, notes);
        Survey survey = {
            .plan = plan,
            .hot_sites = hot_sites,
            .record = record,
            .events = events,
            .instruments = {{"time", "shares of time", instrument_sample, events != NULL, TRUE},
                            {"counters", "counters", instrument_count, events && *events, TRUE},
                            {"simulated", "simulated counts", instrument_simulate,
                             can_simulate(project), FALSE}},
            .seconds_left = project->perf_for};
        observe_all(&survey, notes);
    }
    json_object_set_new(record, "perf_notes", strings_to_json(notes));
}
