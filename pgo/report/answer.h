/* SPDX-License-Identifier: BSD-3-Clause */
/* The answer in words. */
#ifndef PGO_REPORT_ANSWER_H
#define PGO_REPORT_ANSWER_H

#include "report/view.h"

/* A kept list. The first paragraph sums up; most others are about one compiler or workload. */
Strings *answer_from(const View *view);

#endif
