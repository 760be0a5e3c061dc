/* SPDX-License-Identifier: BSD-3-Clause */
/* The answer in words. */
#ifndef PGO_REPORT_ANSWER_H
#define PGO_REPORT_ANSWER_H

#include "report/view.h"

/* The first sentence sums up; each of the others is about one compiler and workload. */
Strings *answer_from(const View *view);

/* The copy mode that the answer is about: memcpy if it was built, else the last one that was. */
const char *answer_copy(const View *view);

/* A row with a ratio and a verdict, as "8.3% faster than" or "level with". */
char *answer_relation(const json_t *row);

#endif
