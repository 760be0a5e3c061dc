/* SPDX-License-Identifier: BSD-3-Clause */
/* Sizes and weights that are still text. What 1.234 means can depend on any other row. */
#pragma once

#include "traffic.h"

/* A number as people and spreadsheets write it: 1514, 1,514, 1 514, 58,3 %, 1.5E+06, 64 B. */
gboolean number_is_one(const char *text);

typedef struct {
    GPtrArray *rows;             /* freed with g_free */
    gboolean weights_are_counts; /* and so whole numbers */
    gboolean suggests_point;     /* commas are separators, so the decimal mark is likely a point */
} Table;

/* `line` is for messages; 0 if there are no lines. */
void table_add(Table *table, guint line, const char *size, const char *weight);

Traffic *table_to_traffic(const Table *table, const char *format, GError **error);
