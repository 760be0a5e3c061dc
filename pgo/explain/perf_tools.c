/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/perf_tools.h"

#include "base/files.h"
#include "base/kept.h"
#include "explain/perf_stat.h"
#include "explain/shares.h"
#include "explain/under_tool.h"

#include <string.h>

static const GPtrArray *try_events(const char *events, GError **error)
{
    g_autofree char *output = process_output(
        WORDS("perf", "stat", "-x", PERF_SEPARATOR, "-e", events, "--", "true"), error);
    return output ? perf_stat_parse(output) : NULL;
}

/* Some versions of perf refuse a whole list for one event that the CPU lacks. */
char *instruments_probe(GError **error)
{
    g_autoptr(GError) cause = NULL;
    const GPtrArray *counts = try_events("task-clock:u", &cause);
    if (!counts && g_error_matches(cause, PGO_ERROR, ERROR_CANNOT_RUN))
        (void)fail(error, "perf is not installed (apt install linux-perf)");
    else if (!counts && g_regex_match_simple("paranoid|permi|denied", cause->message,
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        (void)fail(error,
                   "perf is forbidden here; set the sysctl kernel.perf_event_paranoid to 2 or "
                   "less, or give the container CAP_PERFMON");
    else if (!counts)
        (void)fail(error, "%.300s", cause->message);
    if (!counts)
        return NULL;
    g_autoptr(Strings) events = strings_new();
    for (const char *const *event = PERF_EVENTS; *event; event++) {
        g_autofree char *pair = g_strdup_printf("instructions:u,%s:u", *event);
        counts = try_events(pair, NULL);
        if (!fact_named(counts, "instructions") && event == PERF_EVENTS)
            break;
        if (fact_named(counts, *event))
            strings_addf(events, "%s:u", *event);
    }
    return strings_join(events, ",");
}

static Invocation *invocation_for(const Observation *of, const char *tool, const char *build,
                                  GError **error)
{
    Invocation given =
        workspace_invocation(of->workspace, of->build, of->workload, CHECKING_SEED, tool);
    given.build = build;
    return invocation_new(given, error);
}

gboolean instrument_sample(const Observation *observation, PerfFacts *facts, GError **error)
{
    const char *build = observation->build->folder.path;
    g_autoptr(Invocation) invocation = invocation_for(observation, "perf-record", build, error);
    if (!invocation)
        return FALSE;
    g_autofree char *path = path_join(invocation->scratch, "perf.data");
    Work work;
    if (!watch_with_perf(invocation,
                         WORDS("perf", "record", "--no-buildid", "--no-buildid-cache",
                               "--no-bpf-event", "-e", "cpu-clock:u", "-F", "9973", "--call-graph",
                               "dwarf,8", "-o", path),
                         &work, error))
        return FALSE;
    g_autoptr(GArray) samples = perf_data_read(path, error);
    if (!samples)
        return FALSE;
    facts->time = shares_of(samples, build, observation->hot_sites);
    facts->time->with_set_up = work.with_set_up;
    return TRUE;
}

static EventCounts *for_each_unit(GPtrArray *counts, Work work)
{
    FOR_EACH(NamedFigure *, count, counts)
        count->figure /= work.amount;
    return KEPT(EventCounts, work.per, work.with_set_up, counts);
}

gboolean instrument_count(const Observation *observation, PerfFacts *facts, GError **error)
{
    g_autoptr(Invocation) invocation =
        invocation_for(observation, "perf-stat", observation->build->folder.path, error);
    if (!invocation)
        return FALSE;
    g_autofree char *path = path_join(invocation->scratch, "perf.csv");
    Work work;
    if (!watch_with_perf(
            invocation,
            WORDS("perf", "stat", "-x", PERF_SEPARATOR, "-e", observation->events, "-o", path),
            &work, error))
        return FALSE;
    g_autofree char *output = file_text_from(path, 0);
    facts->counters = for_each_unit(perf_stat_parse(output), work);
    return facts->counters->events->len > 0 ||
           fail(error, "perf stat counted nothing; see that no other program holds the counters");
}

/* Valgrind before 3.20 gives up on Clang's debug information, so it gets programs without any. */
static gboolean mirror_without_debug(const Build *build, const char *mirror, GError **error)
{
    if (!folder_remove(mirror, error) ||
        !kept_take(process_output(WORDS("cp", "-a", build->folder.path, mirror), error)))
        return FALSE;
    FOR_EACH(const char *, program, build->facts->programs) {
        g_autofree char *path = path_join(mirror, program);
        if (!kept_take(process_output(WORDS("objcopy", "--strip-debug", path), error)))
            return FALSE;
    }
    return TRUE;
}

static double simulated_instructions(const char *folder)
{
    g_autoptr(Strings) files = folder_find(folder, ".callgrind");
    double sum = 0;
    FOR_EACH(const char *, file, files) {
        g_autofree char *path = path_join(folder, file);
        g_autofree char *text = file_text_from(path, 0);
        g_autofree char *total = text_match(text, "^totals: (\\d+)");
        sum += total ? g_ascii_strtod(total, NULL) : 0;
    }
    return sum;
}

static EventCounts *simulate_in(const Observation *observation, const char *build, GError **error)
{
    g_autoptr(Invocation) invocation = invocation_for(observation, "callgrind", build, error);
    if (!invocation)
        return NULL;
    g_autofree char *output =
        g_strdup_printf("--callgrind-out-file=%s/%%p.callgrind", invocation->scratch);
    Work work;
    if (!watch_command(invocation,
                       WORDS("valgrind", "-q", "--tool=callgrind", "--trace-children=yes", output),
                       &work, error))
        return NULL;
    const double instructions = simulated_instructions(invocation->scratch);
    GPtrArray *counts = kept_list();
    g_ptr_array_add(counts, KEPT(NamedFigure, "instructions", instructions));
    if (instructions > 0)
        return for_each_unit(counts, work);
    (void)fail(error, "callgrind counted nothing");
    fail_with_log(error, invocation->log);
    return NULL;
}

gboolean instrument_simulate(const Observation *observation, PerfFacts *facts, GError **error)
{
    if (!watched_command(observation->workload))
        return TRUE;
    g_autofree char *mirror = out_path(observation->workspace->out, "work/simulated");
    facts->simulated = mirror_without_debug(observation->build, mirror, error)
                           ? simulate_in(observation, mirror, error)
                           : NULL;
    folder_remove(mirror, NULL);
    return facts->simulated != NULL;
}
