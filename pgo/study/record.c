/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/record.h"

#include "study/question.h"

#include <math.h>

static json_t *build_names(const Samples *samples)
{
    json_t *names = json_array();
    for (guint build = 0; build < samples->builds->len; build++) {
        g_autofree char *name = samples_build_name(samples, build);
        json_array_append_new(names, json_string(name));
    }
    return names;
}

static json_t *case_to_json(const Brief *brief, const Samples *samples, const StudyPoint *point,
                            const Entrant *entrant)
{
    g_autofree char *build = samples_build_name(samples, entrant->build);
    const Duel duel = {point, entrant, point_find(point, entrant->build, brief->reference)};
    json_t *row = json_pack("{so so ss sf}", "point", json_from_text(point->name), "contestant",
                            json_from_text(entrant->contestant), "build", build, "value",
                            entrant_figure(entrant));
    if (duel.rival && duel.rival != entrant)
        estimate_into_json(duels_estimate(samples, &duel, 1, samples->points->len), row);
    return row;
}

static json_t *cases_to_json(const Brief *brief, const Samples *samples)
{
    json_t *cases = json_array();
    FOR_EACH(const StudyPoint *, point, samples->points)
        FOR_EACH(const Entrant *, entrant, point->entrants)
            json_array_append_new(cases, case_to_json(brief, samples, point, entrant));
    return cases;
}

/* One contestant against another, over all the points at which both ran. */
static Duels *duels_everywhere(const Samples *samples, guint build, const char *contestant,
                               guint rival_build, const char *rival)
{
    Duels *duels = duels_new();
    FOR_EACH(const StudyPoint *, point, samples->points)
        duels_add(duels, point, point_find(point, build, contestant),
                  point_find(point, rival_build, rival));
    return duels;
}

static json_t *control_to_json(const Brief *brief, const Samples *samples)
{
    g_autoptr(Duels) duels = duels_everywhere(samples, 0, CONTROL_CONTESTANT, 0, brief->reference);
    if (duels->len == 0)
        return json_null();
    const Duel *all = (const Duel *)duels->data;
    g_autofree double *errors = g_new(double, duels->len);
    double largest = 0;
    for (guint i = 0; i < duels->len; i++) {
        errors[i] = expm1(fabs(log(duels_estimate(samples, &all[i], 1, 1).ratio)));
        largest = MAX(largest, errors[i]);
    }
    return estimate_into_json(duels_estimate(samples, all, duels->len, 1),
                              json_pack("{sf sf}", "median_error",
                                        statistics_median(errors, duels->len), "largest_error",
                                        largest));
}

static Strings *contestant_names(const Samples *samples)
{
    Strings *names = strings_new();
    FOR_EACH(const StudyPoint *, point, samples->points)
        FOR_EACH(const Entrant *, entrant, point->entrants)
            if (!g_str_equal(entrant->contestant, CONTROL_CONTESTANT))
                strings_add_new(names, entrant->contestant);
    strings_sort(names);
    return names;
}

static void add_profile_gains(json_t *gains, const Samples *samples, guint build)
{
    const char *compiler = g_array_index(samples->builds, Build, build).compiler;
    g_autoptr(Strings) names = contestant_names(samples);
    FOR_EACH(const char *, name, names) {
        g_autoptr(Duels) duels = duels_everywhere(samples, build, name, build - 1, name);
        if (duels->len == 0)
            continue;
        json_t *gain =
            json_pack("{so ss}", "contestant", json_from_text(name), "compiler", compiler);
        const Duel *all = (const Duel *)duels->data;
        json_array_append_new(
            gains, estimate_into_json(duels_estimate(samples, all, duels->len, names->len), gain));
    }
}

static json_t *profile_gains(const Samples *samples)
{
    json_t *gains = json_array();
    for (guint build = 1; build < samples->builds->len; build++)
        if (g_array_index(samples->builds, Build, build).profiled)
            add_profile_gains(gains, samples, build);
    return gains;
}

static void add_series(json_t *series, const char *name, const Samples *samples, const Duels *duels)
{
    json_t *marks = json_array();
    for (guint i = 0; i < duels->len; i++) {
        const Duel *duel = &g_array_index(duels, Duel, i);
        json_t *mark = json_pack("{so}", "x", json_from_text(duel->point->x));
        json_array_append_new(marks, estimate_into_json(duels_estimate(samples, duel, 1, 1), mark));
    }
    if (duels->len > 0)
        json_array_append_new(series, json_pack("{ss sO}", "name", name, "marks", marks));
    json_decref(marks);
}

/* A chart shows one contestant in every build, or several in the first. */
static json_t *chart_to_json(const Topic *chart, const Samples *samples)
{
    const gboolean by_build = chart->contestants->len == 1;
    json_t *series = json_array();
    for (guint i = 0; i < (by_build ? samples->builds->len : chart->contestants->len); i++) {
        const char *contestant = chart->contestants->pdata[by_build ? 0 : i];
        g_autofree char *build = samples_build_name(samples, by_build ? i : 0);
        g_autoptr(Duels) duels = topic_duels(chart, samples, by_build ? i : 0, contestant);
        add_series(series, by_build ? build : contestant, samples, duels);
    }
    g_autofree char *first_build = samples_build_name(samples, 0);
    return json_pack("{ss ss ss so so}", "text", chart->text, "x",
                     chart->axis ? chart->axis : "bytes", "of",
                     by_build ? (const char *)chart->contestants->pdata[0] : first_build, "against",
                     strings_to_json(chart->rivals), "series", series);
}

json_t *study_record(const Brief *brief, const Samples *samples)
{
    json_t *questions = json_array(), *charts = json_array();
    FOR_EACH(const Topic *, question, brief->questions)
        json_array_append_new(questions, question_answer(question, samples));
    FOR_EACH(const Topic *, chart, brief->charts)
        json_array_append_new(charts, chart_to_json(chart, samples));
    return json_pack("{ss ss si si so so so so so so}", "title", brief->title, "reference",
                     brief->reference, "launches", (int)samples->launches, "points",
                     (int)samples->points->len, "builds", build_names(samples), "questions",
                     questions, "charts", charts, "profile_gains", profile_gains(samples),
                     "control", control_to_json(brief, samples), "cases",
                     cases_to_json(brief, samples));
}
