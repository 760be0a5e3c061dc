/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/cases.h"

#include "host/benchmark.h"
#include "model/schema.h"

enum {
    MOST_CASES = 10000,
    CLOSER_LOOK_FACTOR = 8
};
#define OWN_COPY "*"

CaseServer *study_add_server(Study *study, const char *compiler, gboolean is_profiled,
                             const char *copy, Serves serves)
{
    const char *name = kept_printf("%s%s", compiler, is_profiled ? " PGO" : "");
    if (!fact_named(study->builds, name))
        g_ptr_array_add(study->builds, KEPT(StudyBuild, name, compiler, is_profiled));
    CaseServer *server = KEPT(CaseServer, fact_named(study->builds, name), copy, .serves = serves);
    g_ptr_array_add(study->servers, server);
    return server;
}

const char *contestant_in(const StudyBuild *build, const char *contestant)
{
    return kept_printf("%s in %s", contestant, build->name);
}

const Contestant *point_find(const Race *point, const StudyBuild *build, const char *contestant)
{
    return race_find(point, contestant_in(build, contestant));
}

const char *point_x(const Race *point)
{
    return strchr(point->name, ' ') ? strrchr(point->name, ' ') + 1 : point->name;
}

static Race *point_named(Study *study, const char *name)
{
    Race *point = g_hash_table_lookup(study->points_by_name, name);
    if (point)
        return point;
    const StudyFile *file = study->file;
    const gboolean is_closer = file->closer_look && g_regex_match(file->closer_look, name, 0, NULL);
    const guint rounds = file->rounds * (is_closer ? CLOSER_LOOK_FACTOR : 1);
    point = race_new((Race){"study", name, .rounds = rounds, .most_launches = study->launches});
    g_ptr_array_add(study->points, point);
    g_hash_table_insert(study->points_by_name, (void *)name, point);
    return point;
}

/* The name under which this server enters the contestant, or NULL if it does not. */
static const char *entered_as(const Study *study, const CaseServer *server, const char *contestant)
{
    const gboolean is_own = g_str_equal(contestant, OWN_COPY);
    const char *name = is_own ? server->copy : kept_text(contestant);
    if (server->serves == SERVES_CONTROL)
        return g_str_equal(name, study->file->reference) ? CONTROL_CONTESTANT : NULL;
    return server->serves == SERVES_ALL || is_own ? name : NULL;
}

/* A later server replaces an earlier one: a real copy mode beats the program's stand-in for it. */
static gboolean enter_case(Study *study, Case listed, const char *line, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(line, "/", 2);
    if (listed.index >= MOST_CASES)
        return fail(error, "it lists over %d cases; split the study", MOST_CASES);
    if (g_strv_length(parts) < 2 || !g_utf8_validate(line, -1, NULL))
        return fail(error, "its case %u is not of the form 'case CONTESTANT/PANEL X'",
                    listed.index);
    listed.contestant = entered_as(study, listed.server, parts[0]);
    if (!listed.contestant)
        return TRUE;
    Contestant *contestant = race_enter(
        point_named(study, kept_text(parts[1])),
        (Contestant){contestant_in(listed.server->build, listed.contestant),
                     .entered = listed.server->serves == SERVES_CONTROL ? ENTERED_CONTROL
                                                                        : ENTERED_VARIANT});
    contestant->subject = kept(g_memdup2(&listed, sizeof listed));
    return TRUE;
}

static gboolean read_cases(Study *study, const CaseServer *server, guint launch, GError **error)
{
    for (guint index = 0;;) {
        g_autofree char *line = process_hear(server->process, "", study->timeout, error);
        if (!line)
            return FALSE;
        if (g_str_equal(line, "ready") || g_str_has_prefix(line, "ready "))
            return index > 0 || fail(error, "it printed no 'case' line before 'ready'");
        if (g_str_has_prefix(line, "case ") &&
            !enter_case(study, (Case){NULL, server, index++, launch + 1}, line + strlen("case "),
                        error))
            return FALSE;
    }
}

static gboolean list_cases(Study *study, guint launch, GError **error)
{
    if (!study->start_servers(study, launch, error))
        return FALSE;
    FOR_EACH(const CaseServer *, server, study->servers)
        if (!read_cases(study, server, launch, error))
            return fail_with_log(error, server->log);
    FOR_EACH(const Race *, point, study->points)
        FOR_EACH(const Contestant *, contestant, point->contestants) {
            const Case *listed = contestant->subject;
            if (listed->listings != launch + 1 ||
                contestant->figures->len != launch * point->rounds)
                return fail(error,
                            "the case %s/%s is not listed in every launch; the cases must "
                            "not depend on the seed",
                            listed->contestant, point->name);
        }
    return TRUE;
}

/* The first listing is what makes the races. */
static gboolean arrange(Track *track, const GPtrArray *races G_GNUC_UNUSED, const Launch *launch,
                        GError **error)
{
    return launch->number == 0 || list_cases((Study *)track, launch->number, error);
}

static gboolean slice(Track *track, Race *point, Contestant *contestant, double *figure,
                      GError **error)
{
    const Study *study = (const Study *)track;
    const Case *listed = contestant->subject;
    if (server_run_slice(listed->server->process, study->timeout, study->slice, (gint)listed->index,
                         figure, error))
        return TRUE;
    g_prefix_error(error, "in the case %s/%s, ", listed->contestant, point->name);
    return fail_with_log(error, listed->server->log);
}

void study_init(Study *study)
{
    study->track = (Track){arrange, .slice = slice, .clock = now, .random = kept(g_rand_new())};
    study->builds = kept_list();
    study->servers = kept_list();
    study->points = kept_list();
    study->points_by_name = kept(g_hash_table_new(NULL, NULL));
}

/* A point's rounds lie far apart, so that one disturbance spoils only one of them. */
gboolean study_race(Study *study, guint launches, GError **error)
{
    study->launches = launches;
    return list_cases(study, 0, error) &&
           races_run(&study->track, study->points, (Schedule){0, launches, study->file->rounds},
                     error);
}
