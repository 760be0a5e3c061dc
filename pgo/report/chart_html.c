/* SPDX-License-Identifier: BSD-3-Clause */
/* Charts as SVG. Positions are percentages, so that a chart stretches while its text does not. */
#include "report/markup.h"

#include <math.h>

enum {
    COLOURS = 6,
    MOST_TICKS = 6
};

/* Steps of 1, 2 or 5 times a power of ten. */
static double tick_step(Extent extent)
{
    const double least = (extent.most - extent.least) / MOST_TICKS;
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* The value of an axis's tick; beyond the extent once there are no more. */
static double tick_at(Extent extent, guint index)
{
    const double step = tick_step(extent);
    return index > MOST_TICKS ? INFINITY : (ceil(extent.least / step) + index) * step;
}

static double position(Extent extent, double value)
{
    return 100 * extent_place(extent, value);
}

static void add_upright(GString *out, const char *class, double x, int top, int bottom)
{
    markup_add(out, "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d%%\" y2=\"%d%%\"/>",
               class, x, x, top, bottom);
}

static void add_interval(GString *out, double low, double high)
{
    markup_add(out,
               "<line class=\"interval\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"50%%\" y2=\"50%%\"/>",
               low, high);
    add_upright(out, "interval", low, 32, 68);
    add_upright(out, "interval", high, 32, 68);
}

static void add_bar(GString *out, const Chart *chart, Extent extent, const Point *point)
{
    const gboolean is_ratio = chart->kind == CHART_RATIOS;
    const char *class = markup_verdict_class(point->verdict);
    const double origin = position(extent, is_ratio), end = position(extent, point->value);
    markup_add(out, "<span>%s</span><svg class=\"%s\" aria-hidden=\"true\">", point->label, class);
    for (guint i = 0; is_ratio && tick_at(extent, i) <= extent.most; i++)
        add_upright(out, "grid", position(extent, tick_at(extent, i)), 0, 100);
    markup_add(out, "<rect x=\"%.2f%%\" y=\"18%%\" width=\"%.2f%%\" height=\"64%%\"/>",
               MIN(origin, end), MAX(fabs(end - origin), 0.3));
    add_upright(out, "one", origin, 0, 100);
    if (point_has_interval(point))
        add_interval(out, position(extent, point->low), position(extent, point->high));
    markup_add(out, "</svg><span>%s <i class=\"%s\">%s</i></span>\n", chart_figure(chart, point),
               class, point->verdict ? point->verdict : "");
}

static void add_bars(GString *out, const Chart *chart)
{
    const Extent extent = chart_extent(chart);
    markup_add(out, "<div class=\"bars%s\">", chart->kind == CHART_RATIOS ? " ratios" : "");
    FOR_EACH(const Point *, point, chart->points) {
        if (chart_starts_series(chart, point_index))
            markup_add(out, "<b>%s</b>", point->series);
        add_bar(out, chart, extent, point);
    }
    if (chart->kind == CHART_RATIOS) {
        g_string_append(out, "<svg class=\"axis\" aria-hidden=\"true\">");
        for (guint i = 0; tick_at(extent, i) <= extent.most; i++)
            markup_add(out, "<text x=\"%.2f%%\" y=\"14\" text-anchor=\"middle\">%g</text>",
                       position(extent, tick_at(extent, i)), tick_at(extent, i));
        g_string_append(out, "</svg>");
    }
    g_string_append(out, "</div>");
}

typedef struct {
    Extent x, y;
    gboolean logarithmic; /* along x, for sizes that span several powers of ten */
} Plane;

static Plane plane_of(const Chart *chart)
{
    Plane plane = {{G_MAXDOUBLE, -G_MAXDOUBLE}, chart_extent(chart), FALSE};
    FOR_EACH(const Point *, point, chart->points) {
        plane.x.least = MIN(plane.x.least, point->x);
        plane.x.most = MAX(plane.x.most, point->x);
    }
    plane.logarithmic = plane.x.least > 0 && plane.x.most > 20 * plane.x.least;
    if (plane.logarithmic)
        plane.x = (Extent){log(plane.x.least), log(plane.x.most)};
    return plane;
}

static double across(const Plane *plane, double x)
{
    return position(plane->x, plane->logarithmic ? log(x) : x);
}

static double down(const Plane *plane, double value)
{
    return 100 - position(plane->y, value);
}

static void add_axes(GString *out, const Chart *chart, const Plane *plane)
{
    for (guint i = 0; tick_at(plane->y, i) <= plane->y.most; i++) {
        const double value = tick_at(plane->y, i), y = down(plane, value);
        markup_add(out,
                   "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                   "<text x=\"-8\" y=\"%.2f%%\" dy=\"4\" text-anchor=\"end\">%g</text>",
                   y, y, y, value);
    }
    double free_from = 0;
    FOR_EACH(const Point *, point, chart->points) {
        if (across(plane, point->x) < free_from)
            continue;
        free_from = across(plane, point->x) + 12;
        markup_add(out, "<text x=\"%.2f%%\" y=\"100%%\" dy=\"16\" text-anchor=\"middle\">%s</text>",
                   across(plane, point->x), point->label);
    }
    markup_add(out, "<text x=\"50%%\" y=\"100%%\" dy=\"32\" text-anchor=\"middle\">%s</text>",
               chart->x_label);
}

static void add_series(GString *out, const Chart *chart, const Plane *plane, const char *series)
{
    g_autoptr(GString) path = g_string_new(NULL);
    FOR_EACH(const Point *, point, chart->points) {
        if (!g_str_equal(point->series, series))
            continue;
        const double x = across(plane, point->x), y = down(plane, point->value);
        g_string_append_printf(path, "%.2f,%.2f ", x, y);
        if (point_has_interval(point))
            markup_add(out, "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>", x, x,
                       down(plane, point->low), down(plane, point->high));
        markup_add(out,
                   "<circle cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"3\"><title>%s, %s: %s</title></circle>",
                   x, y, series, point->label, chart_figure(chart, point));
    }
    markup_add(out,
               "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
               "<polyline points=\"%s\"/></svg>",
               path->str);
}

static void add_lines(GString *out, const Chart *chart)
{
    const Plane plane = plane_of(chart);
    const Strings *names = chart_series(chart);
    g_autoptr(GString) legend = g_string_new(NULL);
    markup_add(out, "<div class=\"plot\"><svg role=\"img\" aria-label=\"%s\">", chart->title);
    add_axes(out, chart, &plane);
    FOR_EACH(const char *, name, names) {
        const char *class =
            kept_printf("s%u%s", name_index % COLOURS, name_index / COLOURS % 2 ? " dashed" : "");
        markup_add(legend, "<span class=\"%s\">%s</span>", class, name);
        markup_add(out, "<g class=\"%s\">", class);
        add_series(out, chart, &plane, name);
        g_string_append(out, "</g>\n");
    }
    g_string_append_printf(out, "</svg></div><div class=\"legend\">%s</div>", legend->str);
}

void chart_to_html(const Chart *chart, GString *out)
{
    markup_add(out, "<figure><figcaption>%s <small>%s</small></figcaption>\n", chart->title,
               chart->y_label);
    if (chart->kind == CHART_LINES)
        add_lines(out, chart);
    else
        add_bars(out, chart);
    g_string_append(out, "</figure>\n");
}
