/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads a weighted list of sizes, such as "60:7, 590:4, 1514:1". */
#include "histogram.h"
#include "table.h"

#include <string.h>

#define MOST_SIZES_FROM_RANGES 65536
/* "60:0,5" and "1,514": a comma that may as well be part of a number. */
#define DOUBTFUL_COMMA                                                                             \
    "[0-9]+\\s*:\\s*[0-9]+,[0-9]+(?![0-9.]|\\s*(B\\s*)?:)|(?<![0-9:.])(?<!: "                      \
    ")[1-9],[0-9]{3}(?![0-9])"
/* Without semicolons: commas, and spaces between one item and the next. */
#define ITEM_SEPARATOR ",|(?<=[0-9%Bs])\\s+(?=[0-9])"
#define SPACED_THOUSANDS "(?<![0-9:.])(?<!: )[1-9] [0-9]{3}(?![0-9])"

static gboolean check_separators(const char *text, GError **error)
{
    g_autoptr(GRegex) doubtful = g_regex_new(DOUBTFUL_COMMA "|" SPACED_THOUSANDS, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(doubtful, text, 0, &match))
        return TRUE;

    g_autofree char *found = g_match_info_fetch(match, 0);
    return fail(error,
                "\"%s\" is ambiguous: it may be one item or two; write numbers like 1514 and 0.5, "
                "or put semicolons between the items",
                found);
}

/* "32..256" gives each size in the range the weight. */
static gboolean add_item(Table *table, const char *size, const char *weight, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(size, "..", 2);
    guint64 first = 0, last = 0;

    if (g_strv_length(ends) < 2) {
        table_add(table, 0, size, weight);
        return TRUE;
    }
    if (!g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 1, TRAFFIC_MAX_SIZE, &first, NULL) ||
        !g_ascii_string_to_unsigned(g_strstrip(ends[1]), 10, first, TRAFFIC_MAX_SIZE, &last,
                                    NULL) ||
        table->rows->len + last - first >= MOST_SIZES_FROM_RANGES) {
        return fail(error, "\"%s\" is not a rising range of up to %d sizes, such as 32..256", size,
                    MOST_SIZES_FROM_RANGES);
    }
    for (; first <= last; first++) {
        g_autofree char *text = g_strdup_printf("%u", (guint)first);

        table_add(table, 0, text, weight);
    }
    return TRUE;
}

Traffic *traffic_parse_list(const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gboolean has_semicolons = strchr(valid, ';') != NULL;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Table *table = &(Table){.rows = rows, .suggests_point = !has_semicolons};

    if (!has_semicolons && !check_separators(valid, error))
        return NULL;

    g_auto(GStrv) items = g_regex_split_simple(has_semicolons ? ";" : ITEM_SEPARATOR, valid, 0, 0);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) parts = g_strsplit(g_strstrip(*item), ":", 2);

        if (parts[0] &&
            !add_item(table, g_strstrip(parts[0]), parts[1] ? g_strstrip(parts[1]) : "1", error))
            return NULL;
    }
    if (table->rows->len == 0) {
        (void)fail(error, "no sizes are given; write 64, or 60:7, 590:4, 1514:1");
        return NULL;
    }
    return table_to_traffic(table, "list", error);
}
