/* SPDX-License-Identifier: BSD-3-Clause */
/* Making and walking a Traffic, for its readers and printers. */
#pragma once

#include "traffic.h"

#include <stdio.h>

Traffic *histogram_new(const char *format);
void histogram_add(Traffic *traffic, guint size, double weight);
void histogram_make_whole(Traffic *traffic);
void histogram_warn(Traffic *traffic, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The first size above `size` that has packets, or 0. */
guint histogram_next(const Traffic *traffic, guint size);

/* Each reads `file` from its first byte, and closes it. Their messages leave out its name. */
Traffic *csv_read(FILE *file, GError **error);
Traffic *capture_read_pcap(FILE *file, GError **error);
Traffic *capture_read_pcapng(FILE *file, GError **error);

/* A number as people and spreadsheets write it: 1514, 1,514, 1 514, 58,3 %, 1.5E+06, 64 B. */
gboolean number_is_one(const char *text);

/* Sizes and weights that are still text. What 1.234 means can depend on any other row. */
typedef struct {
    GPtrArray *rows;             /* freed with g_free */
    gboolean weights_are_counts; /* and so whole numbers */
    gboolean suggests_point;     /* commas are separators, so the decimal mark is likely a point */
} Table;

/* `line` is for messages; 0 if there are no lines. */
void table_add(Table *table, guint line, const char *size, const char *weight);

Traffic *table_to_traffic(const Table *table, const char *format, GError **error);
