/* SPDX-License-Identifier: BSD-3-Clause */
/* The size histogram, and its forms as text for other programs. */
#include "histogram.h"

#include <math.h>

/* Weights such as a third never become whole: scaling stops at this total. */
#define FINE_ENOUGH_TOTAL 1e8

Traffic *histogram_new(const char *format)
{
    return KEPT(Traffic, format, g_new0(double, TRAFFIC_MAX_SIZE + 1), .scale = 1);
}

void histogram_add(Traffic *traffic, guint size, double weight)
{
    if (weight == 0)
        return;
    traffic->counts[size] += weight;
    traffic->total += weight;
    traffic->largest = MAX(traffic->largest, size);
}

guint histogram_next(const Traffic *traffic, guint size)
{
    while (++size <= traffic->largest)
        if (traffic->counts[size] > 0)
            return size;
    return 0;
}

static gboolean is_whole_at_scale(const Traffic *traffic)
{
    for (guint size = 0; (size = histogram_next(traffic, size));) {
        double count = traffic->counts[size] * traffic->scale;

        if (count < 0.5 || fabs(count - round(count)) > 1e-6)
            return FALSE;
    }
    return TRUE;
}

void histogram_make_whole(Traffic *traffic)
{
    while (traffic->total * traffic->scale < FINE_ENOUGH_TOTAL && !is_whole_at_scale(traffic))
        traffic->scale *= 10;
    traffic->total = 0;
    for (guint size = 0; (size = histogram_next(traffic, size));) {
        traffic->counts[size] = MAX(1, round(traffic->counts[size] * traffic->scale));
        traffic->total += traffic->counts[size];
    }
}

void histogram_warn(Traffic *traffic, const char *format, ...)
{
    const char *text = kept_take(FORMATTED(format));
    traffic->warning = traffic->warning ? kept_printf("%s; %s", traffic->warning, text) : text;
}

char *traffic_to_lines(const Traffic *traffic)
{
    GString *text = g_string_new(NULL);

    for (guint size = 0; (size = histogram_next(traffic, size));)
        g_string_append_printf(text, "%u %.0f\n", size, traffic->counts[size]);
    return g_string_free(text, FALSE);
}

char *traffic_to_list(const Traffic *traffic)
{
    if (histogram_next(traffic, 0) == traffic->largest)
        return g_strdup_printf("%u", traffic->largest);

    char *text = g_strchomp(traffic_to_lines(traffic));
    return g_strdelimit(g_strdelimit(text, " ", ':'), "\n", ',');
}
