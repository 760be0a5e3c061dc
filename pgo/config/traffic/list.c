/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads a weighted list of sizes, whose numbers may be written as in a histogram. */
#include "table.h"

#include <size_list.h>

/* "60:0,5", "1,514" and "1 514": a separator that may as well be part of a number. */
#define DOUBTFUL                                                                                   \
    "([0-9]+\\s*:\\s*[0-9]+,[0-9]+(?![0-9.]|\\s*(B\\s*)?:)|"                                       \
    "(?<![0-9:.])(?<!: )[1-9][, ][0-9]{3}(?![0-9]))"

static const char *add(void *table, const char *size, const char *weight)
{
    table_add(table, 0, size, weight);
    return NULL;
}

Traffic *traffic_parse_list(const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\p{Zs}", valid, 0, 0); /* no-break spaces too */
    g_autofree char *list = g_strjoinv(" ", words);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Table table = {.rows = rows, .suggests_point = !strchr(list, ';')};
    g_autofree char *doubtful = table.suggests_point ? text_match(list, DOUBTFUL) : NULL;
    g_autofree char *problem = size_list_parse(list, add, &table);
    if (doubtful)
        (void)fail(error,
                   "\"%s\" is ambiguous: it may be one item or two; write numbers like 1514 and "
                   "0.5, or put semicolons between the items",
                   doubtful);
    else if (problem)
        (void)fail(error, "%s", problem);
    return doubtful || problem ? NULL : table_to_traffic(&table, "list", error);
}
