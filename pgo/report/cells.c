/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/cells.h"

static const char *mark_of(const char *verdict)
{
    return g_str_equal(verdict, "faster")   ? "+"
           : g_str_equal(verdict, "slower") ? "-"
           : g_str_equal(verdict, "same")   ? "="
                                            : "?";
}

static void add_cell(Block *table, const json_t *row, gboolean with_interval)
{
    Strings *cells = table->rows->pdata[table->rows->len - 1];
    const char *verdict = json_text(row, "verdict");
    if (!row)
        strings_add(cells, "");
    else if (with_interval)
        strings_addf(cells, "%.3f%s (%.3f-%.3f)", json_figure(row, "ratio"), mark_of(verdict),
                     json_figure(row, "low"), json_figure(row, "high"));
    else
        strings_addf(cells, "%.3f%s", json_figure(row, "ratio"), mark_of(verdict));
    table_mark(table, verdict);
}

void table_add_ratio(Block *table, const json_t *row)
{
    add_cell(table, row, FALSE);
}

void table_add_estimate(Block *table, const json_t *row)
{
    add_cell(table, row, TRUE);
}

void cells_add_estimate(Strings *cells, const json_t *row)
{
    strings_addf(cells, "%.3f", json_figure(row, "ratio"));
    strings_addf(cells, "%.3f-%.3f", json_figure(row, "low"), json_figure(row, "high"));
    strings_add(cells, json_text(row, "verdict"));
}

void table_add_share(Block *table, double share)
{
    g_ptr_array_add(table->rows->pdata[table->rows->len - 1], share_text(share));
}

Point point_of_row(const char *series, const char *label, const json_t *row)
{
    return (Point){series,
                   label,
                   0,
                   json_figure(row, "ratio"),
                   json_figure(row, "low"),
                   json_figure(row, "high"),
                   json_text(row, "verdict")};
}

double row_percent(const json_t *row, const char *member)
{
    return 100 * (json_figure(row, member) - 1);
}

const char *copy_in_words(const char *copy)
{
    return g_str_equal(copy, "rte") ? "rte_memcpy" : g_str_equal(copy, "cc") ? "memcpy" : copy;
}

char *list_in_words(const Strings *items)
{
    GString *text = g_string_new(NULL);
    FOR_EACH(const char *, item, items) {
        if (item_index > 0)
            g_string_append(text, item_index + 1 < items->len ? ", " : " and ");
        g_string_append(text, item);
    }
    return g_string_free(text, FALSE);
}
