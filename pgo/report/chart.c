/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/chart.h"

#include <math.h>

Point point_of(const char *series, const char *label, Estimate estimate)
{
    return (Point){series,
                   label,
                   .value = estimate.ratio,
                   .low = estimate.low,
                   .high = estimate.high,
                   .verdict = verdict_name(estimate.verdict)};
}

void chart_add(Chart *chart, Point point)
{
    if (!isfinite(point.value) || !isfinite(point.x))
        return;
    if (!isfinite(point.low) || !isfinite(point.high))
        point.low = point.high = 0;
    g_ptr_array_add(chart->points, kept(g_memdup2(&point, sizeof point)));
}

gboolean point_has_interval(const Point *point)
{
    return point->low != 0 || point->high != 0;
}

gboolean chart_starts_series(const Chart *chart, guint index)
{
    const Point *point = chart->points->pdata[index];
    const Point *before = index > 0 ? chart->points->pdata[index - 1] : NULL;
    return *point->series && !(before && g_str_equal(before->series, point->series));
}

Strings *chart_series(const Chart *chart)
{
    Strings *names = kept(strings_new());
    FOR_EACH(const Point *, point, chart->points)
        strings_add_new(names, point->series);
    return names;
}

Extent chart_extent(const Chart *chart)
{
    if (chart->kind == CHART_HISTOGRAM || chart->points->len == 0)
        return (Extent){0, 1};
    Extent extent = chart->kind == CHART_RATIOS ? (Extent){0.95, 1.05} : (Extent){0, 0};
    FOR_EACH(const Point *, point, chart->points) {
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

const char *share_text(double share)
{
    if (share > 0 && share < 0.001)
        return "<0.1%";
    if (share < 1 && share > 0.999)
        return ">99.9%";
    return kept_printf("%.*f%%", share == 0 || share == 1 ? 0 : 1, 100 * share);
}

const char *chart_figure(const Chart *chart, const Point *point)
{
    if (chart->kind == CHART_HISTOGRAM)
        return share_text(point->value);
    const int decimals = point->value >= 100 ? 0 : point->value >= 10 ? 1 : 2;
    if (!point_has_interval(point))
        return kept_printf("%.*f", decimals, point->value);
    return kept_printf("%.*f (%.*f-%.*f)", decimals, point->value, decimals, point->low, decimals,
                       point->high);
}
