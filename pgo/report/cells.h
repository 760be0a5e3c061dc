/* SPDX-License-Identifier: BSD-3-Clause */
/* Figures as the sections word them. The texts are kept. */
#pragma once

#include "report/document.h"

/* Each adds one cell to the table's last row, which is empty if there is no estimate. */

/* "1.083+", with a mark for the verdict. */
void table_add_ratio(Block *table, Estimate estimate);
/* "1.083+ (1.060-1.107)" */
void table_add_estimate(Block *table, Estimate estimate);

/* A row of the first cells, then the ratio, its interval, and a remark, which NULL leaves out. */
void table_add_estimate_row(Block *table, const char *const *first, Estimate estimate,
                            const char *remark);

/* How far a ratio lies above 1. */
double percent(double ratio);

const char *joined(const GPtrArray *texts, const char *separator);
/* "A, B and C" */
const char *list_in_words(const GPtrArray *texts);
/* The routine behind a copy mode, such as "memcpy" for "cc". */
const char *copy_in_words(const char *copy);
