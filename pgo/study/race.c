/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/race.h"

#include "base/console.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CASES = 10000,
    CLOSER_LOOK_FACTOR = 8
};

#define OWN_COPY "*"

/* Gives the name under which this runner enters the contestant, or NULL if it does not. */
static const char *entered_as(const StudyRace *race, const Runner *runner, const char *contestant)
{
    const gboolean is_own = g_str_equal(contestant, OWN_COPY);
    const char *name = is_own ? runner->copy : contestant;
    if (runner->runs == RUNS_CONTROL)
        return g_str_equal(name, race->brief->reference) ? CONTROL_CONTESTANT : NULL;
    return runner->runs == RUNS_ALL || is_own ? name : NULL;
}

/* A later runner replaces an earlier one: a real copy mode beats the program's stand-in for it. */
static gboolean enter_case(const StudyRace *race, guint runner, guint index, const char *name,
                           Samples *samples, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);
    if (index >= MOST_CASES)
        return fail(error, "it lists over %d cases; split the study", MOST_CASES);
    if (g_strv_length(parts) < 2 || !g_utf8_validate(name, -1, NULL))
        return fail(error, "its case %u is not of the form 'case CONTESTANT/PANEL X'", index);
    const char *contestant = entered_as(race, &race->runners[runner], parts[0]);
    if (!contestant)
        return TRUE;
    Entrant *entrant = samples_entrant(samples, parts[1], race->runners[runner].build, contestant);
    entrant->runner = runner;
    entrant->index = index;
    entrant->listings = samples->launches + 1;
    return TRUE;
}

static gboolean read_cases(const StudyRace *race, guint runner, Samples *samples, GError **error)
{
    for (guint index = 0;;) {
        g_autofree char *line =
            process_hear(race->runners[runner].process, "", race->timeout, error);
        if (!line)
            return FALSE;
        if (g_str_equal(line, "ready") || g_str_has_prefix(line, "ready "))
            return index > 0 || fail(error, "it printed no 'case' line before 'ready'");
        if (g_str_has_prefix(line, "case ") &&
            !enter_case(race, runner, index++, line + strlen("case "), samples, error))
            return FALSE;
    }
}

static guint rounds_at(const Brief *brief, const StudyPoint *point)
{
    const gboolean closer =
        brief->closer_look && g_regex_match(brief->closer_look, point->name, 0, NULL);
    return brief->rounds * (closer ? CLOSER_LOOK_FACTOR : 1);
}

static gboolean check_same_cases(const Brief *brief, const Samples *samples, GError **error)
{
    FOR_EACH(const StudyPoint *, point, samples->points)
        FOR_EACH(const Entrant *, entrant, point->entrants)
            if (entrant->listings != samples->launches + 1 ||
                entrant->logs->len != samples->launches * rounds_at(brief, point))
                return fail(error,
                            "the case %s/%s is not listed in every launch; the cases must "
                            "not depend on the seed",
                            entrant->contestant, point->name);
    return TRUE;
}

static gboolean run_slice(const StudyRace *race, const StudyPoint *point, Entrant *entrant,
                          GError **error)
{
    const Runner *runner = &race->runners[entrant->runner];
    g_autofree char *request = g_strdup_printf("run %.0f %u", race->slice * 1e6, entrant->index);
    process_tell(runner->process, request);
    g_autofree char *reply = process_hear(runner->process, "figure", race->timeout, error);
    const double logarithm = reply ? log(g_ascii_strtod(reply, NULL)) : NAN;
    if (isfinite(logarithm)) {
        g_array_append_val(entrant->logs, logarithm);
        return TRUE;
    }
    if (reply)
        (void)fail(error, "'%.40s' is not a figure above 0", reply);
    g_prefix_error(error, "in the case %s/%s, ", entrant->contestant, point->name);
    return fail_with_log(error, runner->log);
}

/* A point's entrants run close together, and each time in another order. */
static gboolean run_round(const StudyRace *race, const StudyPoint *point, GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, point->entrants, NULL, NULL);
    while (waiting->len > 0) {
        const guint next = (guint)g_random_int_range(0, (gint)waiting->len);
        if (!run_slice(race, point, g_ptr_array_remove_index_fast(waiting, next), error))
            return FALSE;
    }
    progress_tick();
    return TRUE;
}

gboolean study_race(const StudyRace *race, Samples *samples, GError **error)
{
    for (guint runner = 0; runner < race->runner_count; runner++)
        if (!read_cases(race, runner, samples, error))
            return fail_with_log(error, race->runners[runner].log);
    if (!check_same_cases(race->brief, samples, error))
        return FALSE;
    /* A point's rounds lie far apart, so that one disturbance spoils only one of them. */
    for (guint pass = 0; pass < race->brief->rounds; pass++)
        FOR_EACH(const StudyPoint *, point, samples->points)
            for (guint i = 0; i < rounds_at(race->brief, point) / race->brief->rounds; i++)
                if (!run_round(race, point, error))
                    return FALSE;
    samples->launches++;
    return TRUE;
}
