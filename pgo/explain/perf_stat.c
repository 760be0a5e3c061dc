/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/perf_stat.h"

#include <math.h>
#include <string.h>

/* The event in "cycles", "cycles:u", "cpu_core/cycles/u" or "cpu_atom/cycles:u/"; else NULL. */
static const char *event_in(const char *field)
{
    const char *slash = strchr(field, '/'), *start = slash ? slash + 1 : field;
    g_autofree char *name = g_strndup(start, strcspn(start, ":/ "));
    const char *const *event = PERF_EVENTS;
    while (*event &&
           g_ascii_strcasecmp(*event, g_str_equal(name, "cpu-cycles") ? "cycles" : name) != 0)
        event++;
    return *event;
}

/* NAN for "<not supported>" and the like. Some locales have a decimal comma. */
static double number_in(char *field)
{
    char *end = NULL;
    const double number = g_ascii_strtod(g_strdelimit(g_strstrip(field), ",", '.'), &end);
    return end > field && !*end && isfinite(number) ? number : NAN;
}

/* A line is [TIME;][CPU;]COUNT;UNIT;EVENT;[SPREAD%;]TIME-RUNNING;PERCENT-RUNNING;... */
static void read_line(const char *line, GPtrArray *counts)
{
    g_auto(GStrv) fields = g_strsplit(line, PERF_SEPARATOR, -1);
    const guint length = g_strv_length(fields);
    guint at = 2;
    while (at < length && !event_in(fields[at]))
        at++;
    if (*line == '#' || at >= length)
        return;
    const guint running = at + 1 + (at + 1 < length && g_str_has_suffix(fields[at + 1], "%"));
    const double count = number_in(fields[at - 2]);
    const char *event = event_in(fields[at]);
    if (count > 0 || (count == 0 && running < length && number_in(fields[running]) > 0))
        ((NamedFigure *)fact_for(counts, event, sizeof(NamedFigure)))->figure += count;
}

GPtrArray *perf_stat_parse(const char *output)
{
    GPtrArray *counts = kept_list();
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++)
        read_line(*line, counts);
    /* Some hypervisors offer counters that never move. */
    FOR_EACH(const NamedFigure *, count, counts)
        if (count->figure > 0 && g_strv_contains(WORDS("cycles", "instructions"), count->name))
            return counts;
    return kept_list();
}
