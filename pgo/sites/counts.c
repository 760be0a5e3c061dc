/* SPDX-License-Identifier: BSD-3-Clause */
#include "sites/counts.h"

typedef struct {
    char text[24];
} Key;

static Key key_of(guint64 value)
{
    Key key;
    g_snprintf(key.text, sizeof key.text, "%" G_GUINT64_FORMAT, value);
    return key;
}

void counts_add(json_t *counts, guint64 value, json_int_t count)
{
    const Key key = key_of(value);
    const json_int_t before = json_integer_value(json_object_get(counts, key.text));
    json_object_set_new(counts, key.text, json_integer(before + count));
}

gboolean counts_have(const json_t *counts, guint64 value)
{
    const Key key = key_of(value);
    return json_figure(counts, key.text) > 0;
}

static int by_value(const void *a, const void *b)
{
    const Bin *left = a, *right = b;
    return (left->value > right->value) - (left->value < right->value);
}

static int by_count(const void *a, const void *b)
{
    const Bin *left = a, *right = b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return by_value(a, b);
}

GArray *counts_bins(const json_t *counts)
{
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(Bin));
    double total = 0;
    const char *key;
    json_t *count;
    json_object_foreach((json_t *)counts, key, count) {
        const Bin bin = {g_ascii_strtoull(key, NULL, 10), json_number_value(count), 0};
        if (bin.count > 0) {
            g_array_append_val(bins, bin);
            total += bin.count;
        }
    }
    for (guint i = 0; i < bins->len; i++)
        g_array_index(bins, Bin, i).share = g_array_index(bins, Bin, i).count / total;
    g_array_sort(bins, by_count);
    return bins;
}

void counts_sort(json_t *counts)
{
    g_autoptr(GArray) bins = counts_bins(counts);
    g_autoptr(json_t) unsorted = json_copy(counts);
    g_array_sort(bins, by_value);
    json_object_clear(counts);
    for (guint i = 0; i < bins->len; i++) {
        const Key key = key_of(g_array_index(bins, Bin, i).value);
        json_object_set(counts, key.text, json_object_get(unsorted, key.text));
    }
}

Bin counts_fullest(const json_t *counts)
{
    g_autoptr(GArray) bins = counts_bins(counts);
    return bins->len ? g_array_index(bins, Bin, 0) : (Bin){0};
}

guint counts_alignment(const json_t *offsets)
{
    g_autoptr(GArray) bins = counts_bins(offsets);
    guint64 bits = 64;
    for (guint i = 0; i < bins->len; i++)
        bits |= g_array_index(bins, Bin, i).value;
    return (guint)(bits & -bits);
}
