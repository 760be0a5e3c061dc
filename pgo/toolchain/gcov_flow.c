/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/gcov_flow.h"

enum {
    ENTRY_BLOCK,
    EXIT_BLOCK
};

typedef struct {
    const GcovArc *arcs;
    guint arc_count, blocks;
    gint *counter_of; /* for each arc, or -1 */
    const GcovFunction *counts;
} Graph;

/* The uncounted arcs form a tree, in which entry and exit are one node. All that flows into the
 * blocks that hang from the exit, over counted arcs, must leave the function. */
static gint64 calls_of(const Graph *graph)
{
    g_autofree gboolean *with_exit = g_new0(gboolean, graph->blocks);
    with_exit[EXIT_BLOCK] = TRUE;
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (const GcovArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
            if (!arc->counted && with_exit[arc->from] != with_exit[arc->to])
                grew = with_exit[arc->from] = with_exit[arc->to] = TRUE;
    }
    gint64 calls = 0;
    for (guint i = 0; i < graph->arc_count; i++)
        if (graph->arcs[i].counted)
            calls += gcov_counter(graph->counts, (guint)graph->counter_of[i]) *
                     (with_exit[graph->arcs[i].to] - with_exit[graph->arcs[i].from]);
    return calls;
}

/* Appends the arcs of a path, last first. FALSE if there is none. */
static gboolean find_path(const Graph *graph, guint from, guint to, GArray *path)
{
    g_autofree guint *reached_by = g_new0(guint, graph->blocks); /* an arc's index plus 1 */
    for (gboolean grew = TRUE; grew && !reached_by[to];) {
        grew = FALSE;
        for (guint i = 0; i < graph->arc_count; i++) {
            const GcovArc *arc = &graph->arcs[i];
            if ((arc->from == from || reached_by[arc->from]) && !reached_by[arc->to] &&
                arc->to != from) {
                reached_by[arc->to] = i + 1;
                grew = TRUE;
            }
        }
    }
    for (guint block = to; block != from; block = graph->arcs[reached_by[block] - 1].from) {
        if (!reached_by[block])
            return FALSE;
        g_array_append_vals(path, &(guint){reached_by[block] - 1}, 1);
    }
    return TRUE;
}

void gcov_ensure_entered(const GcovFunction *notes, const GcovFunction *counts)
{
    g_autofree gint *counter_of = g_new0(gint, notes->arcs->len + 1);
    const Graph graph = {(const GcovArc *)(void *)notes->arcs->data, notes->arcs->len,
                         notes->blocks, counter_of, counts};
    guint counters = 0, hot_block = ENTRY_BLOCK;
    gint64 hottest = 0;
    for (guint i = 0; i < graph.arc_count; i++) {
        counter_of[i] = graph.arcs[i].counted ? (gint)counters++ : -1;
        if (counter_of[i] < 0 || counters > counts->counter_count ||
            gcov_counter(counts, counters - 1) <= hottest)
            continue;
        hottest = gcov_counter(counts, counters - 1);
        hot_block = graph.arcs[i].from;
    }
    if (hottest == 0 || counters != counts->counter_count || graph.blocks <= EXIT_BLOCK)
        return;
    const gint64 calls = calls_of(&graph);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(guint));
    if (calls > 0 || !find_path(&graph, ENTRY_BLOCK, hot_block, path) ||
        !find_path(&graph, hot_block, EXIT_BLOCK, path))
        return;
    for (guint i = 0; i < path->len; i++)
        if (counter_of[g_array_index(path, guint, i)] >= 0)
            gcov_add_to_counter(counts, (guint)counter_of[g_array_index(path, guint, i)],
                                1 - calls);
}
