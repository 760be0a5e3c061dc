/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads a size mix, and scales it down to the few packets that circle in the loop. */
#include "size_mix.h"

#include "base/common.h"
#include "size_list.h"

static const char *add_share(void *mix, const char *size_text, const char *count_text)
{
    uint64_t size, count;

    if (!parse_number(size_text, &size) || size < SMALLEST_PACKET || size > LARGEST_PACKET)
        return "a packet size is from " G_STRINGIFY(SMALLEST_PACKET) " to " G_STRINGIFY(
            LARGEST_PACKET);
    if (!parse_number(count_text, &count) || count == 0)
        return "a count is a whole number, 1 or more";
    g_array_append_vals(mix, &(struct size_share){size, count}, 1);
    return NULL;
}

static int by_size(gconstpointer a, gconstpointer b)
{
    return (int)((const struct size_share *)a)->size - (int)((const struct size_share *)b)->size;
}

GArray *size_mix_parse(const char *text, GError **error)
{
    g_autoptr(GArray) mix = g_array_new(FALSE, FALSE, sizeof(struct size_share));
    g_autofree char *problem = size_list_parse(text, add_share, mix);

    if (problem) {
        (void)fail(error, "--sizes: %s", problem);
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
