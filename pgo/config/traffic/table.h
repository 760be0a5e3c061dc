/* SPDX-License-Identifier: BSD-3-Clause */
/* Sizes and weights that are still text. What 1.234 means can depend on any other row. */
#ifndef TRAFFIC_TABLE_H
#define TRAFFIC_TABLE_H

#include "traffic.h"

typedef struct {
    GArray *rows;
    GStringChunk *texts;
    gboolean weights_are_counts; /* and so whole numbers */
    char usual_mark;             /* the decimal mark that the notation suggests, or 0 */
} Table;

Table *table_new(void);
void table_free(Table *table);

/* `line` is for messages; 0 if there are no lines. */
void table_add(Table *table, guint line, const char *size, const char *weight);

Traffic *table_to_traffic(const Table *table, const char *format, GError **error);

/* The start of a user's text, made safe to print in a message. */
char *table_excerpt(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

#endif
