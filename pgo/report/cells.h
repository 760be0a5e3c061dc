/* SPDX-License-Identifier: BSD-3-Clause */
/* Figures as the sections word them. A row is one with "ratio", "low", "high" and "verdict". */
#ifndef PGO_REPORT_CELLS_H
#define PGO_REPORT_CELLS_H

#include "report/document.h"

/* Each adds one cell to the table's last row, which is empty if row is NULL. */

/* "1.083+", with a mark for the verdict. */
void table_add_ratio(Block *table, const json_t *row);
/* "1.083+ (1.060-1.107)" */
void table_add_estimate(Block *table, const json_t *row);
/* A share of 1, as a percentage. */
void table_add_share(Block *table, double share);

/* Three cells: the ratio, its interval and the verdict. */
void cells_add_estimate(Strings *cells, const json_t *row);

Point point_of_row(const char *series, const char *label, const json_t *row);

/* How far a member, such as "low", lies above 1, in percent. */
double row_percent(const json_t *row, const char *member);

/* "A, B and C" */
char *list_in_words(const Strings *items);
/* The routine behind a copy mode, such as "memcpy" for "cc". */
const char *copy_in_words(const char *copy);

#endif
