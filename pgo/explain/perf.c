/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/perf.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "base/stamp.h"
#include "explain/perf_tools.h"

#define START_UP_SECONDS 0.25

typedef struct {
    const char *name, *yield;
    gboolean (*observe)(const Observation *, PerfFacts *, GError **);
    gboolean is_on, is_timed;
} Instrument;

typedef struct {
    const Plan *plan;
    const GPtrArray *hot_sites;
    Report *report;
    char *events;
    Instrument instruments[3];
    double seconds_left;
    double seconds_each; /* for a variant, last time */
} Survey;

/* The time is kept, so that a second run makes the same choice. */
typedef struct {
    PerfFacts *found;
    double seconds;
} Observed;

SCHEMA(OBSERVED_SCHEMA, Observed, NESTED(found, PERF_SCHEMA), MEMBER(seconds));

static char *key_of(const Observation *of)
{
    Fingerprint *print = fingerprint_new();
    for (const char *const *text = WORDS(of->variant->key, of->workload->fingerprint, of->events);
         *text; text++)
        fingerprint_text(print, *text);
    FOR_EACH(const Site *, site, of->hot_sites)
        fingerprint_text(print, site_location(site));
    return fingerprint_finish(print);
}

static const Observed *observe_unless_done(const Observation *of, const Instrument *instrument,
                                           GError **error)
{
    g_autofree char *key = key_of(of);
    g_autofree char *stamp = out_path(of->plan->out, "work/observed/%s/%s/%s.json",
                                      instrument->name, of->variant->id, of->workload->name);
    g_autoptr(json_t) stamped = stamp_read(stamp, key);
    const Observed *done = schema_read(&OBSERVED_SCHEMA, stamped);
    if (done && done->found)
        return done;
    const double start = now();
    Observed *fresh = KEPT(Observed, .found = KEPT(PerfFacts, 0));
    if (!instrument->observe(of, fresh->found, error))
        return NULL;
    fresh->seconds = now() - start;
    g_autoptr(json_t) written = schema_write(&OBSERVED_SCHEMA, fresh);
    return stamp_write(stamp, key, written, error) ? fresh : NULL;
}

static void add_found(PerfFacts *row, const PerfFacts *found)
{
    row->time = found->time ? found->time : row->time;
    row->counters = found->counters ? found->counters : row->counters;
    row->simulated = found->simulated ? found->simulated : row->simulated;
}

/* An instrument that fails once is put away. */
static void observe(Survey *survey, const Workload *workload, const Variant *variant,
                    gboolean has_time)
{
    const Observation of = {survey->plan, variant, workload, survey->hot_sites, survey->events};
    PerfFacts *row =
        KEPT(PerfFacts, .workload = kept_text(workload->name), .variant = kept_text(variant->id));
    double seconds = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(survey->instruments) && interrupt_check(NULL); i++) {
        Instrument *instrument = &survey->instruments[i];
        if (!instrument->is_on || (instrument->is_timed && !has_time))
            continue;
        g_autoptr(GError) cause = NULL;
        const Observed *done = observe_unless_done(&of, instrument, &cause);
        instrument->is_on = done != NULL;
        if (done) {
            add_found(row, done->found);
            seconds += instrument->is_timed ? done->seconds : 0;
        } else if (interrupt_check(NULL)) {
            warn("%s are missing from %s on '%s' onwards: %s", instrument->yield, variant->id,
                 workload->name, cause->message);
        }
    }
    survey->seconds_left -= seconds;
    survey->seconds_each = has_time ? seconds : survey->seconds_each;
    if (row->time || row->counters || row->simulated)
        g_ptr_array_add(survey->report->perf, row);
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
    const Delivered *delivered = survey->report->delivered;
    const NamedText *won = delivered ? fact_named(delivered->workloads, workload->name) : NULL;
    Variant *winner = won ? plan_find_id(plan, won->text) : NULL;
    add_candidate(variants, winner && winner->compiler == compiler ? winner : NULL);
    return variants;
}

static double guess_seconds(const Survey *survey, const Workload *workload)
{
    double seconds = 0;
    FOR_EACH(const Training *, training, survey->report->training)
        if (!workload->serve && g_str_equal(training->workload, workload->name))
            seconds = workload->train_for > 0 ? workload->warm_up + MIN(workload->train_for, 1)
                                              : training->seconds;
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

void perf_add(const Plan *plan, const GPtrArray *hot_sites, Report *report)
{
    const Project *project = plan->project;
    Strings *notes = kept(strings_new());
    report->perf = kept_list();
    report->perf_notes = notes;
    if (plan->exe_wrapper->len > 0) {
        strings_add(notes, "The programs run through a wrapper, so perf was not used.");
    } else {
        g_autofree char *events = probe_perf(plan, notes);
        Survey survey = {
            .plan = plan,
            .hot_sites = hot_sites,
            .report = report,
            .events = events,
            .instruments = {{"time", "shares of time", instrument_sample, events != NULL, TRUE},
                            {"counters", "counters", instrument_count, events && *events, TRUE},
                            {"simulated", "simulated counts", instrument_simulate,
                             can_simulate(project), FALSE}},
            .seconds_left = project->perf_for};
        observe_all(&survey, notes);
    }
}
