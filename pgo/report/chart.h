/* SPDX-License-Identifier: BSD-3-Clause */
/* The figures of a chart, apart from how a format draws them. They live in kept memory. */
#pragma once

#include "base/kept.h"
#include "model/estimate.h"

typedef enum {
    CHART_RATIOS,    /* a bar from 1 to each value, with its interval */
    CHART_HISTOGRAM, /* a bar from 0 to each value, which is a share of 1 */
    CHART_LINES,     /* value against x for each series; the points of a series in order of x */
} ChartKind;

typedef struct {
    const char *series; /* lines: which line. Others: a caption over a run of bars, or "" */
    const char *label;  /* names the bar, or the position x */
    double x, value;
    double low, high;    /* both 0 if there is no interval */
    const char *verdict; /* from verdict_name, or NULL */
} Point;

typedef struct {
    ChartKind kind;
    const char *title, *x_label, *y_label; /* the labels may be "" */
    GPtrArray *points;
} Chart;

typedef struct {
    double least, most;
} Extent;

Point point_of(const char *series, const char *label, Estimate estimate);
/* A point whose value is not finite is left out. */
void chart_add(Chart *chart, Point point);

gboolean point_has_interval(const Point *point);
/* Whether a bar is the first under its caption. */
gboolean chart_starts_series(const Chart *chart, guint index);
Strings *chart_series(const Chart *chart);

/* What the axis of the values has to span. It is never empty. */
Extent chart_extent(const Chart *chart);
/* Where a value lies in an extent, from 0 to 1. */
double extent_place(Extent extent, double value);

/* A bar's value in words, such as "1.08 (1.05-1.11)" or "99.5%". */
const char *chart_figure(const Chart *chart, const Point *point);
/* A share of 1 as a percentage, which is 0% or 100% only if it is exactly that. */
const char *share_text(double share);
