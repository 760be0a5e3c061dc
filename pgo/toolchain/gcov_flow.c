/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/gcov.h"

enum {
    ENTRY_BLOCK,
    EXIT_BLOCK
};

/* 0 if it has no counter. */
static gint64 count_of(const GcovArc *arc, const GcovFunction *counts)
{
    return arc->counter < 0 ? 0 : gcov_counter(counts, (guint)arc->counter);
}

/* The uncounted arcs form a tree, in which entry and exit are one node. All that flows into the
 * blocks that hang from the exit, over counted arcs, must leave the function. */
static gint64 calls_of(const GcovFunction *notes, const GcovFunction *counts)
{
    g_autofree gboolean *with_exit = g_new0(gboolean, notes->blocks);
    with_exit[EXIT_BLOCK] = TRUE;
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        FOR_EACH(const GcovArc *, arc, notes->arcs)
            if (arc->counter < 0 && with_exit[arc->from] != with_exit[arc->to])
                grew = with_exit[arc->from] = with_exit[arc->to] = TRUE;
    }
    gint64 calls = 0;
    FOR_EACH(const GcovArc *, arc, notes->arcs)
        calls += count_of(arc, counts) * (with_exit[arc->to] - with_exit[arc->from]);
    return calls;
}

/* Appends the arcs of a path, last first. FALSE if there is none. */
static gboolean find_path(const GcovFunction *notes, guint from, guint to, GPtrArray *path)
{
    g_autofree GcovArc **reached_by = g_new0(GcovArc *, notes->blocks);
    for (gboolean grew = TRUE; grew && !reached_by[to];) {
        grew = FALSE;
        FOR_EACH(GcovArc *, arc, notes->arcs)
            if ((arc->from == from || reached_by[arc->from]) && !reached_by[arc->to] &&
                arc->to != from) {
                reached_by[arc->to] = arc;
                grew = TRUE;
            }
    }
    for (guint block = to; block != from; block = reached_by[block]->from) {
        if (!reached_by[block])
            return FALSE;
        g_ptr_array_add(path, reached_by[block]);
    }
    return TRUE;
}

void gcov_ensure_entered(const GcovFunction *notes, const GcovFunction *counts)
{
    if (!notes || notes->counter_count != counts->counter_count || notes->blocks <= EXIT_BLOCK)
        return;
    const GcovArc *hottest = NULL;
    FOR_EACH(const GcovArc *, arc, notes->arcs)
        if (count_of(arc, counts) > (hottest ? count_of(hottest, counts) : 0))
            hottest = arc;
    if (!hottest)
        return;
    const gint64 calls = calls_of(notes, counts);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    if (calls > 0 || !find_path(notes, ENTRY_BLOCK, hottest->from, path) ||
        !find_path(notes, hottest->from, EXIT_BLOCK, path))
        return;
    FOR_EACH(const GcovArc *, arc, path)
        if (arc->counter >= 0)
            gcov_add_to_counter(counts, (guint)arc->counter, 1 - calls);
}
