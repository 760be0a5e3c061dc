/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/samples.h"

#include <math.h>
#include <string.h>

static void entrant_free(void *data)
{
    Entrant *entrant = data;
    g_array_unref(entrant->logs);
    g_free(entrant->contestant);
    g_free(entrant);
}

static void point_free(void *data)
{
    StudyPoint *point = data;
    g_ptr_array_unref(point->entrants);
    g_free(point->name);
    g_free(point);
}

static void build_clear(void *build)
{
    g_free(((Build *)build)->compiler);
}

Samples *samples_new(void)
{
    Samples *samples = g_new(Samples, 1);
    *samples = (Samples){.builds = g_array_new(FALSE, FALSE, sizeof(Build)),
                         .points = g_ptr_array_new_with_free_func(point_free),
                         .points_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    g_array_set_clear_func(samples->builds, build_clear);
    return samples;
}

void samples_free(Samples *samples)
{
    g_hash_table_unref(samples->points_by_name);
    g_ptr_array_unref(samples->points);
    g_array_unref(samples->builds);
    g_free(samples);
}

guint samples_build(Samples *samples, const char *compiler, gboolean profiled)
{
    for (guint i = 0; i < samples->builds->len; i++) {
        const Build *known = &g_array_index(samples->builds, Build, i);
        if (g_str_equal(known->compiler, compiler) && known->profiled == profiled)
            return i;
    }
    const Build build = {g_strdup(compiler), profiled};
    return g_array_append_val(samples->builds, build)->len - 1;
}

char *samples_build_name(const Samples *samples, guint build)
{
    const Build *named = &g_array_index(samples->builds, Build, build);
    return g_strconcat(named->compiler, named->profiled ? " PGO" : "", NULL);
}

static StudyPoint *add_point(Samples *samples, const char *name)
{
    StudyPoint *point = g_new(StudyPoint, 1);
    point->name = g_strdup(name);
    point->x = strchr(name, ' ') ? strrchr(point->name, ' ') + 1 : point->name;
    point->entrants = g_ptr_array_new_with_free_func(entrant_free);
    g_ptr_array_add(samples->points, point);
    g_hash_table_insert(samples->points_by_name, point->name, point);
    return point;
}

Entrant *samples_entrant(Samples *samples, const char *point_name, guint build,
                         const char *contestant)
{
    StudyPoint *point = g_hash_table_lookup(samples->points_by_name, point_name);
    if (!point)
        point = add_point(samples, point_name);
    Entrant *entrant = (Entrant *)point_find(point, build, contestant);
    if (entrant)
        return entrant;
    entrant = g_new(Entrant, 1);
    *entrant = (Entrant){.contestant = g_strdup(contestant),
                         .build = build,
                         .logs = g_array_new(FALSE, FALSE, sizeof(double))};
    g_ptr_array_add(point->entrants, entrant);
    return entrant;
}

const Entrant *point_find(const StudyPoint *point, guint build, const char *contestant)
{
    FOR_EACH(const Entrant *, entrant, point->entrants)
        if (entrant->build == build && g_str_equal(entrant->contestant, contestant))
            return entrant;
    return NULL;
}

static const double *logs_of(const Entrant *entrant)
{
    return (const double *)entrant->logs->data;
}

static double median_difference(const Entrant *entrant, const Entrant *rival, guint first,
                                guint count)
{
    g_autofree double *differences = g_new(double, count);
    for (guint i = 0; i < count; i++)
        differences[i] = logs_of(entrant)[first + i] - logs_of(rival)[first + i];
    return statistics_median(differences, count);
}

const Entrant *point_best(const StudyPoint *point, guint build, const Strings *contestants)
{
    const Entrant *best = NULL;
    FOR_EACH(const char *, contestant, contestants) {
        const Entrant *entrant = point_find(point, build, contestant);
        if (!entrant)
            return NULL;
        if (!best || median_difference(entrant, best, 0, best->logs->len) > 0)
            best = entrant;
    }
    return best;
}

double entrant_figure(const Entrant *entrant)
{
    return exp(statistics_median(logs_of(entrant), entrant->logs->len));
}

Duels *duels_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Duel));
}

void duels_add(Duels *duels, const StudyPoint *point, const Entrant *entrant, const Entrant *rival)
{
    const Duel duel = {point, entrant, rival};
    if (entrant && rival)
        g_array_append_val(duels, duel);
}

Estimate duels_estimate(const Samples *samples, const Duel *duels, guint count, guint comparisons)
{
    g_autofree double *log_ratios = g_new0(double, samples->launches);
    for (const Duel *duel = duels; duel < duels + count; duel++) {
        const guint rounds = duel->entrant->logs->len / samples->launches;
        for (guint launch = 0; launch < samples->launches; launch++)
            log_ratios[launch] +=
                median_difference(duel->entrant, duel->rival, launch * rounds, rounds) / count;
    }
    return statistics_estimate(log_ratios, samples->launches, comparisons);
}
