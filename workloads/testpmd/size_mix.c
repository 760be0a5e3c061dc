/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads a size mix, and scales it down to the few packets that circle in the loop. */
#include "size_mix.h"

#include "base/common.h"

static gboolean parse_share(const char *text, struct size_share *share, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    guint64 size;

    if (!g_ascii_string_to_unsigned(g_strstrip(parts[0]), 10, SMALLEST_PACKET, LARGEST_PACKET,
                                    &size, NULL))
        return fail(error, "--sizes: \"%s\" is not a packet size from %d to %d", parts[0],
                    SMALLEST_PACKET, LARGEST_PACKET);
    *share = (struct size_share){.size = size, .count = 1};
    if (parts[1] &&
        !g_ascii_string_to_unsigned(g_strstrip(parts[1]), 10, 1, G_MAXINT64, &share->count, NULL))
        return fail(error, "--sizes: \"%s\" is not a count of 1 or more", parts[1]);
    return TRUE;
}

static int by_size(gconstpointer a, gconstpointer b)
{
    return (int)((const struct size_share *)a)->size - (int)((const struct size_share *)b)->size;
}

GArray *size_mix_parse(const char *text, GError **error)
{
    g_autoptr(GArray) mix = g_array_new(FALSE, FALSE, sizeof(struct size_share));
    g_auto(GStrv) items = g_strsplit(text, ",", -1);

    for (char **item = items; *item; item++) {
        struct size_share share;

        if (*g_strstrip(*item) == '\0')
            continue;
        if (!parse_share(*item, &share, error))
            return NULL;
        g_array_append_val(mix, share);
    }
    if (mix->len == 0) {
        (void)fail(error, "--sizes is empty; give a list such as 64 or 60:7,1514:1");
        return NULL;
    }
    g_array_sort(mix, by_size);
    return g_steal_pointer(&mix);
}

guint size_mix_largest(const GArray *mix)
{
    return g_array_index(mix, struct size_share, mix->len - 1).size;
}

GArray *size_mix_scale(const GArray *mix, guint packets, guint32 seed)
{
    GArray *scaled = g_array_new(FALSE, FALSE, sizeof(struct size_share));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double total = 0, running = 0;
    guint given = 0;

    for (guint i = 0; i < mix->len; i++)
        total += g_array_index(mix, struct size_share, i).count;
    /* Rounding the running sum lets many rare sizes add up to a packet. */
    for (guint i = 0; i < mix->len; i++) {
        struct size_share share = g_array_index(mix, struct size_share, i);

        running += share.count;
        share.count = (2 * (running / total) * packets + 1) / 2;
        share.count -= given;
        given += share.count;
        if (share.count > 0)
            g_array_insert_vals(scaled, g_rand_int_range(random, 0, scaled->len + 1), &share, 1);
    }
    return scaled;
}
