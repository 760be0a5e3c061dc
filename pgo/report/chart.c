/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/chart.h"

#include "base/kept.h"

#include <math.h>

static const char *keep(const char *text)
{
    return kept_text(text ? text : "");
}

Chart *chart_new(ChartKind kind, const char *title, const char *x_label, const char *y_label)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){kind, keep(title), keep(x_label), keep(y_label),
                     g_array_new(FALSE, FALSE, sizeof(Point))};
    return chart;
}

void chart_free(Chart *chart)
{
    g_array_unref(chart->points);
    g_free(chart);
}

void chart_add(Chart *chart, Point point)
{
    if (!isfinite(point.value) || !isfinite(point.x))
        return;
    if (!isfinite(point.low) || !isfinite(point.high))
        point.low = point.high = 0;
    point.series = keep(point.series);
    point.label = keep(point.label ? point.label : kept_printf("%g", point.x));
    point.verdict = keep(point.verdict);
    g_array_append_val(chart->points, point);
}

const Point *chart_point(const Chart *chart, guint index)
{
    return &g_array_index(chart->points, Point, index);
}

gboolean point_has_interval(const Point *point)
{
    return point->low != 0 || point->high != 0;
}

gboolean chart_starts_series(const Chart *chart, guint index)
{
    const char *series = chart_point(chart, index)->series;
    return *series && (index == 0 || chart_point(chart, index - 1)->series != series);
}

Strings *chart_series(const Chart *chart)
{
    Strings *names = strings_new();
    for (guint i = 0; i < chart->points->len; i++)
        strings_add_new(names, chart_point(chart, i)->series);
    return names;
}

Extent chart_extent(const Chart *chart)
{
    if (chart->kind == CHART_HISTOGRAM || chart->points->len == 0)
        return (Extent){0, 1};
    Extent extent = chart->kind == CHART_RATIOS ? (Extent){0.95, 1.05} : (Extent){0, 0};
    for (guint i = 0; i < chart->points->len; i++) {
        const Point *point = chart_point(chart, i);
        /* One wild interval must not squeeze every other bar: it is cut off at the edge. */
        const gboolean spans = point_has_interval(point);
        extent.least = MIN(extent.least, spans ? MAX(point->low, point->value / 2) : point->value);
        extent.most = MAX(extent.most, spans ? MIN(point->high, point->value * 2) : point->value);
    }
    return extent.most > extent.least ? extent : (Extent){0, 1};
}

double extent_place(Extent extent, double value)
{
    const double place = (value - extent.least) / (extent.most - extent.least);
    return isnan(place) ? 0.5 : CLAMP(place, 0, 1);
}

char *share_text(double share)
{
    if (share > 0 && share < 0.001)
        return g_strdup("<0.1%");
    if (share < 1 && share > 0.999)
        return g_strdup(">99.9%");
    return g_strdup_printf("%.*f%%", share == 0 || share == 1 ? 0 : 1, 100 * share);
}

char *chart_figure(const Chart *chart, const Point *point)
{
    if (chart->kind == CHART_HISTOGRAM)
        return share_text(point->value);
    const int decimals = point->value >= 100 ? 0 : point->value >= 10 ? 1 : 2;
    if (!point_has_interval(point))
        return g_strdup_printf("%.*f", decimals, point->value);
    return g_strdup_printf("%.*f (%.*f-%.*f)", decimals, point->value, decimals, point->low,
                           decimals, point->high);
}
