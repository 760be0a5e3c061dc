/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/sizes.h"

#include <math.h>

enum {
    ENTRIES_A_LINE = 7
};

static int by_size(const void *a, const void *b)
{
    const SizeCount *left = a, *right = b;
    return (left->size > right->size) - (left->size < right->size);
}

static int by_falling_count(const void *a, const void *b)
{
    const SizeCount *left = a, *right = b;
    return left->count == right->count ? by_size(a, b) : left->count < right->count ? 1 : -1;
}

static gboolean read_counts(Sizes *sizes, const json_t *histogram, GError **error)
{
    const char *key;
    json_t *value;
    double bytes = 0;
    json_object_foreach((json_t *)histogram, key, value) {
        guint64 size;
        const double count = json_number_value(value);
        if (!g_ascii_string_to_unsigned(key, 10, 0, SIZES_LARGEST, &size, NULL))
            return fail(error, "'%s' is not a size of at most %d bytes", key, SIZES_LARGEST);
        if (count <= 0)
            continue;
        g_array_append_vals(sizes->exact, &(SizeCount){(guint)size, count}, 1);
        sizes->calls += count;
        bytes += count * (double)size;
    }
    g_array_sort(sizes->exact, by_falling_count);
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
    g_autoptr(GArray) rest = g_array_copy(sizes->exact);
    g_array_remove_range(rest, 0, MIN(rest->len, SIZES_EXACT));
    g_array_sort(rest, by_size);
    const double each = (sizes->calls - covered) / SIZES_GROUPS;
    double count = 0, bytes = 0;
    for (guint i = 0; i < rest->len; i++) {
        const SizeCount entry = g_array_index(rest, SizeCount, i);
        const gboolean last_group = sizes->reduced_count + 1 == G_N_ELEMENTS(sizes->reduced);
        count += entry.count;
        bytes += entry.count * entry.size;
        if (i + 1 == rest->len || (count >= each && !last_group)) {
            add_reduced(sizes, (guint)lround(bytes / count), count, &covered);
            count = bytes = 0;
        }
    }
}

Sizes *sizes_from_json(const json_t *histogram, GError **error)
{
    g_autoptr(Sizes) sizes = g_new0(Sizes, 1);
    sizes->exact = g_array_new(FALSE, FALSE, sizeof(SizeCount));
    if (!read_counts(sizes, histogram, error))
        return NULL;
    double covered = 0;
    for (guint i = 0; i < MIN(sizes->exact->len, SIZES_EXACT); i++)
        add_reduced(sizes, sizes_ranked(sizes, i).size, sizes_ranked(sizes, i).count, &covered);
    group_rest(sizes, covered);
    return g_steal_pointer(&sizes);
}

void sizes_free(Sizes *sizes)
{
    g_array_unref(sizes->exact);
    g_free(sizes);
}

SizeCount sizes_ranked(const Sizes *sizes, guint rank)
{
    return rank < sizes->exact->len ? g_array_index(sizes->exact, SizeCount, rank) : (SizeCount){0};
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
    g_autoptr(GArray) ascending = g_array_copy(sizes->exact);
    g_array_sort(ascending, by_size);
    GString *text = g_string_new("# size count\n");
    for (guint i = 0; i < ascending->len; i++) {
        const SizeCount entry = g_array_index(ascending, SizeCount, i);
        g_string_append_printf(text, "%u %.15g\n", entry.size, entry.count);
    }
    return g_string_free(text, FALSE);
}
