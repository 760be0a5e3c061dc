/* SPDX-License-Identifier: BSD-3-Clause */
/* The figures of a chart, apart from how a format draws them. */
#pragma once

#include "base/kept.h"

typedef enum {
    CHART_RATIOS,    /* a bar from 1 to each value, with its interval */
    CHART_HISTOGRAM, /* a bar from 0 to each value, which is a share of 1 */
    CHART_LINES,     /* value against x for each series; the points of a series in order of x */
} ChartKind;

typedef struct {
    const char *series; /* lines: which line. Others: a caption over a run of bars, or NULL */
    const char *label;  /* names the bar, or the position x */
    double x, value;
    double low, high;    /* both 0 if there is no interval */
    const char *verdict; /* as in report.json, or NULL */
} Point;

typedef struct {
    ChartKind kind;
    const char *title, *x_label, *y_label;
    GArray *points;
} Chart;

typedef struct {
    double least, most;
} Extent;

/* The labels may be NULL. All texts are copied, here and in chart_add. */
Chart *chart_new(ChartKind kind, const char *title, const char *x_label, const char *y_label);
void chart_free(Chart *chart);

/* A point whose value is not finite is left out. */
void chart_add(Chart *chart, Point point);
const Point *chart_point(const Chart *chart, guint index);

gboolean point_has_interval(const Point *point);
/* Whether a bar is the first under its caption. */
gboolean chart_starts_series(const Chart *chart, guint index);
Strings *chart_series(const Chart *chart);

/* What the axis of the values has to span. It is never empty. */
Extent chart_extent(const Chart *chart);
/* Where a value lies in an extent, from 0 to 1. */
double extent_place(Extent extent, double value);

/* A bar's value in words, such as "1.08 (1.05-1.11)" or "99.5%". */
char *chart_figure(const Chart *chart, const Point *point);
/* A share of 1 as a percentage, which is 0% or 100% only if it is exactly that. */
char *share_text(double share);

/* Bars in at most 70 columns of ASCII. */
char *chart_bars_to_text(const Chart *chart);
/* Lines as the rows of a table, the header first. Each row is Strings. */
GPtrArray *chart_lines_to_rows(const Chart *chart);
/* A figure of HTML and SVG, whose text keeps its size at any width. */
void chart_to_html(const Chart *chart, GString *out);
