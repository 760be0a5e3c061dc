/* SPDX-License-Identifier: BSD-3-Clause */
#include "sites/site.h"

#include "sites/debug.h"

/* Cost is counted in vector moves. Choosing the moves for a size at run time takes a few more. */
#define BYTES_PER_MOVE 32.0
#define MOVES_PER_CHOICE 8.0
#define HOT_SHARE 0.01
#define MOST_HOT_SITES 12

/* What stands before the call on its line, such as a loop's head, is not the site's. */
gint site_depth(const Site *site, const GArray *frames)
{
    for (guint depth = 0; depth < frames->len; depth++) {
        const Frame *frame = &g_array_index(frames, Frame, depth);
        if (frame->line >= site->line && frame->line <= site->last_line &&
            g_str_equal(frame->file, site->file) &&
            (frame->line > site->line || !frame->column || frame->column >= site->column))
            return (gint)depth;
    }
    return -1;
}

static double cost_of(const Site *site)
{
    double calls = 0, bytes = 0;
    FOR_EACH(const SiteWorkload *, workload, site->workloads) {
        calls += workload->weight * (double)workload->calls;
        bytes += workload->weight * (double)workload->bytes;
    }
    return (site->constant ? 1 : 1 + MOVES_PER_CHOICE) * calls + bytes / BYTES_PER_MOVE;
}

static int costliest_first(const void *a, const void *b)
{
    const Site *left = *(Site *const *)a, *right = *(Site *const *)b;
    if (left->cost_share != right->cost_share)
        return left->cost_share > right->cost_share ? -1 : 1;
    const int order = strcmp(left->file, right->file);
    return order ? order : (int)left->line - (int)right->line;
}

void sites_rank(GPtrArray *sites)
{
    double total = 0;
    FOR_EACH(const Site *, site, sites)
        total += cost_of(site);
    FOR_EACH(Site *, site, sites)
        site->cost_share = total > 0 ? cost_of(site) / total : 0;
    g_ptr_array_sort(sites, costliest_first);
    FOR_EACH(Site *, site, sites)
        site->hot = site_index < MOST_HOT_SITES && site->cost_share >= HOT_SHARE;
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
