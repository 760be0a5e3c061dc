/* SPDX-License-Identifier: BSD-3-Clause */
/* Charts for the formats that have only characters to draw with. */
#include "report/chart.h"

#include <math.h>
#include <string.h>

enum {
    BAR_WIDTH = 20,
    LONGEST_LABEL = 22
};

static guint column_of(Extent extent, double value)
{
    return (guint)lround(extent_place(extent, value) * (BAR_WIDTH - 1));
}

static void draw_bar(const Chart *chart, Extent extent, const Point *point, char *bar)
{
    memset(bar, ' ', BAR_WIDTH);
    if (chart->kind == CHART_HISTOGRAM) {
        memset(bar, '#', (size_t)ceil(extent_place(extent, point->value) * BAR_WIDTH));
        return;
    }
    if (point_has_interval(point))
        for (guint i = column_of(extent, point->low); i <= column_of(extent, point->high); i++)
            bar[i] = '-';
    bar[column_of(extent, 1)] = '|';
    bar[column_of(extent, point->value)] = 'o';
}

/* A label that is too long for its column gets a line of its own. */
static void add_label(GString *out, const char *label, glong room)
{
    const glong width = g_utf8_strlen(label, -1);
    if (width > room)
        g_string_append_printf(out, "%s\n%*s ", label, (int)room, "");
    else
        g_string_append_printf(out, "%s%*s ", label, (int)(room - width), "");
}

char *chart_bars_to_text(const Chart *chart)
{
    const Extent extent = chart_extent(chart);
    glong room = 0;
    for (guint i = 0; i < chart->points->len; i++)
        room = CLAMP(g_utf8_strlen(chart_point(chart, i)->label, -1), room, LONGEST_LABEL);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < chart->points->len; i++) {
        const Point *point = chart_point(chart, i);
        if (chart_starts_series(chart, i))
            g_string_append_printf(out, "%s%s:\n", i ? "\n" : "", point->series);
        char bar[BAR_WIDTH];
        draw_bar(chart, extent, point, bar);
        add_label(out, point->label, room);
        g_autofree char *figure = chart_figure(chart, point);
        g_string_append_printf(out, "%.*s %s%s%s\n", BAR_WIDTH, bar, figure,
                               *point->verdict ? " " : "", point->verdict);
    }
    return g_strchomp(g_string_free(out, FALSE));
}

static Strings *add_row(GPtrArray *rows, const char *label, guint cells)
{
    Strings *row = strings_new();
    strings_add(row, label);
    while (row->len <= cells)
        strings_add(row, "");
    g_ptr_array_add(rows, row);
    return row;
}

GPtrArray *chart_lines_to_rows(const Chart *chart)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(Strings) series = chart_series(chart);
    strings_add_all(add_row(rows, chart->x_label, 0), strings_vector(series));
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < chart->points->len; i++) {
        const Point *point = chart_point(chart, i);
        Strings *row = g_hash_table_lookup(by_label, point->label);
        if (!row)
            row = add_row(rows, point->label, series->len);
        g_hash_table_insert(by_label, (void *)point->label, row);
        guint column = 0;
        g_ptr_array_find_with_equal_func(series, point->series, g_str_equal, &column);
        g_free(row->pdata[column + 1]);
        row->pdata[column + 1] = chart_figure(chart, point);
    }
    return rows;
}
