/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/sizes.h"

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

/* Parts are cut from the running total, so that they add up whatever the rounding. */
static void add_reduced(Sizes *sizes, guint size, double count, double *covered)
{
    const long before = lround(*covered / sizes->calls * SIZES_WHOLE);
    *covered += count;
    const long parts = lround(*covered / sizes->calls * SIZES_WHOLE) - before;
    if (parts > 0 || sizes->reduced->len == 0)
        g_ptr_array_add(sizes->reduced, KEPT(Bucket, size, (guint64)parts));
}

static void group_rest(Sizes *sizes, double covered)
{
    const Histogram *rest = ascending(sizes, SIZES_EXACT);
    const double each = (sizes->calls - covered) / SIZES_GROUPS;
    double count = 0, bytes = 0;
    FOR_EACH(const Bucket *, size, rest) {
        const gboolean last_group = sizes->reduced->len + 1 == SIZES_EXACT + SIZES_GROUPS;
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
    Sizes *sizes = KEPT(Sizes, histogram_ranked(histogram), .calls = histogram_total(histogram),
                        .reduced = kept_list());
    double bytes = 0;
    FOR_EACH(const Bucket *, size, sizes->exact) {
        if (size->value > SIZES_LARGEST)
            return null_after(fail(error,
                                   "'%" G_GUINT64_FORMAT "' is not a size of at most %d bytes",
                                   size->value, SIZES_LARGEST));
        bytes += (double)size->count * (double)size->value;
    }
    if (sizes->exact->len == 0)
        return null_after(fail(error, "it has no recorded sizes"));
    if (bytes / sizes->calls > SIZES_LARGEST_MEAN)
        return null_after(fail(error, "its mean size is above %d bytes", SIZES_LARGEST_MEAN));

    const Bucket *const *ranked = (const void *)sizes->exact->pdata;
    sizes->top = (guint)ranked[0]->value;
    sizes->second = sizes->exact->len > 1 ? (guint)ranked[1]->value : 0;
    double covered = 0;
    FOR_EACH(const Bucket *, size, sizes->exact)
        if (size_index < SIZES_EXACT)
            add_reduced(sizes, (guint)size->value, (double)size->count, &covered);
    group_rest(sizes, covered);
    return sizes;
}

const char *sizes_to_c(const Sizes *sizes)
{
    GString *entries = g_string_new(NULL);
    guint largest = 0;
    FOR_EACH(const Bucket *, size, sizes->reduced) {
        if (size_index > 0)
            g_string_append(entries, size_index % ENTRIES_A_LINE == 4 ? ", \\\n    " : ", ");
        const char *bytes = size_index == 0 ? "TOP" : kept_printf("%u", (guint)size->value);
        g_string_append_printf(entries, "{%s, %u}", bytes, (guint)size->count);
        largest = MAX(largest, (guint)size->value);
    }
    return kept_printf("#ifndef TOP\n#define TOP %u\n#endif\n"
                       "#define SIZES /* bytes, and calls in %d */ %s\n#define LARGEST %u",
                       sizes->top, SIZES_WHOLE, kept_take(g_string_free(entries, FALSE)), largest);
}

const char *sizes_to_text(const Sizes *sizes)
{
    const Histogram *all = ascending(sizes, 0);
    GString *text = g_string_new("# size count\n");
    FOR_EACH(const Bucket *, size, all)
        g_string_append_printf(text, "%u %" G_GUINT64_FORMAT "\n", (guint)size->value, size->count);
    return kept_take(g_string_free(text, FALSE));
}
