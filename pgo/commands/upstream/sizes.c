/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/sizes.h"

#include "base/kept.h"

#include <math.h>

enum {
    ENTRIES_A_LINE = 7
};

/* Without so many of the most frequent. */
static const Histogram *ascending(const Sizes *sizes, guint left_out)
{
    Histogram *rest = kept_list();
    FOR_EACH(const Bucket *, size, sizes->exact)
        if (size_index >= left_out)
            histogram_record(rest, size->value, size->count);
    return rest;
}

static gboolean is_trainable(const Sizes *sizes, GError **error)
{
    double bytes = 0;
    FOR_EACH(const Bucket *, size, sizes->exact) {
        if (size->value > SIZES_LARGEST)
            return fail(error, "'%" G_GUINT64_FORMAT "' is not a size of at most %d bytes",
                        size->value, SIZES_LARGEST);
        bytes += (double)size->count * (double)size->value;
    }
    if (sizes->exact->len == 0)
        return fail(error, "it has no recorded sizes");
    return bytes / sizes->calls <= SIZES_LARGEST_MEAN ||
           fail(error, "its mean size is above %d bytes", SIZES_LARGEST_MEAN);
}

/* Parts are cut from the running total, so that they add up whatever the rounding. */
static void add_reduced(Sizes *sizes, guint size, double count, double *covered)
{
    const long before = lround(*covered / sizes->calls * SIZES_WHOLE);
    *covered += count;
    const long parts = lround(*covered / sizes->calls * SIZES_WHOLE) - before;
    if (parts == 0 && sizes->reduced_count > 0)
        return;
    sizes->reduced[sizes->reduced_count].size = size;
    sizes->reduced[sizes->reduced_count++].parts = (guint)parts;
}

static void group_rest(Sizes *sizes, double covered)
{
    const Histogram *rest = ascending(sizes, SIZES_EXACT);
    const double each = (sizes->calls - covered) / SIZES_GROUPS;
    double count = 0, bytes = 0;
    FOR_EACH(const Bucket *, size, rest) {
        const gboolean last_group = sizes->reduced_count + 1 == G_N_ELEMENTS(sizes->reduced);
        count += (double)size->count;
        bytes += (double)size->count * (double)size->value;
        if (size_index + 1 == rest->len || (count >= each && !last_group)) {
            add_reduced(sizes, (guint)lround(bytes / count), count, &covered);
            count = bytes = 0;
        }
    }
}

const Sizes *sizes_reduce(const Histogram *histogram, GError **error)
{
    Sizes *sizes = KEPT(Sizes, histogram_ranked(histogram), .calls = histogram_total(histogram));
    if (!is_trainable(sizes, error))
        return NULL;
    double covered = 0;
    FOR_EACH(const Bucket *, size, sizes->exact)
        if (size_index < SIZES_EXACT)
            add_reduced(sizes, (guint)size->value, (double)size->count, &covered);
    group_rest(sizes, covered);
    return sizes;
}

guint sizes_ranked(const Sizes *sizes, guint rank)
{
    return rank < sizes->exact->len ? (guint)((Bucket *)sizes->exact->pdata[rank])->value : 0;
}

char *sizes_to_c(const Sizes *sizes)
{
    GString *text = g_string_new(NULL);
    guint largest = sizes->reduced[0].size;
    g_string_printf(text,
                    "#ifndef TOP\n#define TOP %u\n#endif\n"
                    "#define SIZES /* bytes, and calls in %d */ {TOP, %u}",
                    largest, SIZES_WHOLE, sizes->reduced[0].parts);
    for (guint i = 1; i < sizes->reduced_count; i++) {
        g_string_append_printf(text, ",%s{%u, %u}", i % ENTRIES_A_LINE == 4 ? " \\\n    " : " ",
                               sizes->reduced[i].size, sizes->reduced[i].parts);
        largest = MAX(largest, sizes->reduced[i].size);
    }
    g_string_append_printf(text, "\n#define LARGEST %u", largest);
    return g_string_free(text, FALSE);
}

char *sizes_to_text(const Sizes *sizes)
{
    const Histogram *all = ascending(sizes, 0);
    GString *text = g_string_new("# size count\n");
    FOR_EACH(const Bucket *, size, all)
        g_string_append_printf(text, "%u %" G_GUINT64_FORMAT "\n", (guint)size->value, size->count);
    return g_string_free(text, FALSE);
}
