/* SPDX-License-Identifier: BSD-3-Clause */
/* The functions of a profile, whichever compiler wrote it. */
#include "toolchain/family.h"

#include <math.h>

Trained *trained_new(const char *name, const char *shape)
{
    return KEPT(Trained, name, shape, .counters = kept(g_array_new(FALSE, FALSE, sizeof(double))));
}

void trained_add_counter(Trained *function, double count)
{
    g_array_append_val(function->counters, count);
    function->counts += count;
    function->hottest = MAX(function->hottest, count);
}

static int hotter_first(const void *a, const void *b)
{
    const Trained *left = *(const Trained *const *)a, *right = *(const Trained *const *)b;
    return (left->counts < right->counts) - (left->counts > right->counts);
}

void trained_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, hotter_first);
}

static double all_counts(const GPtrArray *functions)
{
    double counts = 0;
    FOR_EACH(const Trained *, function, functions)
        counts += function->counts;
    return counts;
}

static gboolean is_near(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance * MAX(a, b);
}

/* As often, and on the same mean size. */
static gboolean copy_alike(const Trained *a, const Trained *b, double tolerance)
{
    return is_near(a->copies * b->counts, b->copies * a->counts, tolerance) &&
           is_near(a->copied * b->copies, b->copied * a->copies, tolerance);
}

gboolean trained_are_alike(const GPtrArray *earlier, const GPtrArray *later, double tolerance)
{
    g_autoptr(GHashTable) by_shape = g_hash_table_new(NULL, NULL);
    FOR_EACH(Trained *, function, later)
        g_hash_table_insert(by_shape, (void *)function->shape, function);
    const double before = all_counts(earlier), after = all_counts(later);
    double in_common = 0;
    FOR_EACH(const Trained *, function, earlier) {
        if (function->counts == 0)
            continue;
        const Trained *again = g_hash_table_lookup(by_shape, function->shape);
        if (!again || again->counters->len != function->counters->len ||
            !copy_alike(function, again, tolerance))
            return FALSE;
        for (guint i = 0; i < function->counters->len; i++)
            in_common += MIN(g_array_index(function->counters, double, i) / before,
                             g_array_index(again->counters, double, i) / after);
    }
    return in_common >= 1 - tolerance;
}
