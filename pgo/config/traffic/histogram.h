/* SPDX-License-Identifier: BSD-3-Clause */
/* The inside of a Traffic, for its readers and printers. */
#pragma once

#include "traffic.h"

/* The largest frame that Linux's BIG TCP hands to a capture. */
#define TRAFFIC_MAX_SIZE 524288
/* Doubles count exactly up to here, and so do readers of JSON. */
#define TRAFFIC_MAX_TOTAL 9e15

struct Traffic {
    const char *format;
    double *counts; /* indexed by size; whole numbers once the reader has finished */
    guint largest;
    double total;
    double scale; /* what the input's weights were multiplied by to make them whole */
    char *warning;
};

Traffic *histogram_new(const char *format);
void histogram_add(Traffic *traffic, guint size, double weight);
void histogram_make_whole(Traffic *traffic);
void histogram_warn(Traffic *traffic, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The first size above `size` that has packets, or 0. */
guint histogram_next(const Traffic *traffic, guint size);
