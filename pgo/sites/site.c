/* SPDX-License-Identifier: BSD-3-Clause */
#include "sites/site.h"

#include "config/workload.h"
#include "sites/counts.h"
#include "sites/debug.h"

#include <math.h>
#include <string.h>

/* Cost is counted in vector moves. Choosing the moves for a size at run time takes a few more. */
#define BYTES_PER_MOVE 32.0
#define MOVES_PER_CHOICE 8.0
#define HOT_SHARE 0.01

static double weighted_sum(const json_t *site, const char *member)
{
    double sum = 0;
    const char *name;
    json_t *workload;
    json_object_foreach(json_object_get(site, "workloads"), name, workload)
        sum += json_figure(workload, "weight") * json_figure(workload, member);
    return sum;
}

json_t *site_sizes(const json_t *site, const char *profile)
{
    json_t *workloads = json_object_get(site, "workloads");
    const json_t *own = profile ? json_object_get(workloads, profile) : NULL;
    const double weighted_calls = weighted_sum(site, "calls");
    if (own || weighted_calls <= 0)
        return json_deep_copy(json_object_get(own ? own : site, "sizes"));
    json_t *sizes = json_object(), *workload;
    const char *name;
    json_object_foreach(workloads, name, workload) {
        const double scale =
            json_figure(workload, "weight") * json_figure(site, "calls") / weighted_calls;
        g_autoptr(GArray) bins = counts_bins(json_object_get(workload, "sizes"));
        for (guint i = 0; scale > 0 && i < bins->len; i++) {
            const Bin *bin = &g_array_index(bins, Bin, i);
            counts_add(sizes, bin->value, MAX(llround(bin->count * scale), 1));
        }
    }
    counts_sort(sizes);
    return sizes;
}

gboolean site_was_reached(const json_t *site, const char *profile)
{
    return g_str_equal(profile, MIX_PROFILE) ||
           json_object_get(json_object_get(site, "workloads"), profile);
}

/* What stands before the call on its line, such as a loop's head, is not the site's. */
gint site_depth(const json_t *site, const GArray *frames)
{
    const double first = json_figure(site, "line"), last = json_figure(site, "last_line");
    for (guint depth = 0; depth < frames->len; depth++) {
        const Frame *frame = &g_array_index(frames, Frame, depth);
        if (frame->line >= first && frame->line <= last &&
            g_str_equal(frame->file, json_text(site, "file")) &&
            (frame->line > first || !frame->column || frame->column >= json_figure(site, "column")))
            return (gint)depth;
    }
    return -1;
}

char *site_place(const json_t *site)
{
    return g_strdup_printf("%s:%.0f", json_text(site, "file"), json_figure(site, "line"));
}

static double cost_of(const json_t *site)
{
    const double each = json_is_true(json_object_get(site, "constant")) ? 1 : 1 + MOVES_PER_CHOICE;
    return each * weighted_sum(site, "calls") + weighted_sum(site, "bytes") / BYTES_PER_MOVE;
}

static int costliest_first(const void *a, const void *b)
{
    const json_t *left = *(json_t *const *)a, *right = *(json_t *const *)b;
    const double lead = json_figure(left, "cost_share") - json_figure(right, "cost_share");
    if (lead != 0)
        return lead > 0 ? -1 : 1;
    const int order = strcmp(json_text(left, "file"), json_text(right, "file"));
    return order ? order : (int)(json_figure(left, "line") - json_figure(right, "line"));
}

json_t *sites_rank(const json_t *sites)
{
    double total = 0;
    JSON_FOR_EACH(site, sites)
        total += cost_of(site);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    JSON_FOR_EACH(site, sites) {
        json_object_set_new(site, "cost_share", json_real(total > 0 ? cost_of(site) / total : 0));
        g_ptr_array_add(order, site);
    }
    g_ptr_array_sort(order, costliest_first);
    json_t *ranked = json_array();
    FOR_EACH(json_t *, site, order) {
        const gboolean hot =
            site_index < MOST_HOT_SITES && json_figure(site, "cost_share") >= HOT_SHARE;
        json_object_set_new(site, "hot", json_boolean(hot));
        json_array_append(ranked, site);
    }
    return ranked;
}

/* Passes over a literal or a comment that starts here, as far as it lies on this line. */
static const char *skip_inert(const char *at, gboolean *in_comment)
{
    if (*in_comment || g_str_has_prefix(at, "/*")) {
        const char *end = strstr(*in_comment ? at : at + 2, "*/");
        *in_comment = end == NULL;
        return end ? end + 2 : at + strlen(at);
    }
    if (g_str_has_prefix(at, "//"))
        return at + strlen(at);
    if (*at != '"' && *at != '\'')
        return at;
    const char *end = at + 1;
    while (*end && *end != *at)
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end ? end + 1 : end;
}

guint site_last_line(const char *const *lines, guint line, guint column)
{
    int depth = 0;
    gboolean in_comment = FALSE;
    for (guint number = line; lines[number - 1]; number++) {
        const char *at = lines[number - 1];
        if (number == line && column > 0)
            at += MIN(column - 1, strlen(at));
        while (*at) {
            const char *after = skip_inert(at, &in_comment);
            if (after > at) {
                at = after;
                continue;
            }
            depth += (*at == '(') - (*at == ')');
            if ((*at == ')' && depth <= 0) || (*at == ';' && depth == 0))
                return number;
            at++;
        }
    }
    return line;
}
