/* SPDX-License-Identifier: BSD-3-Clause */
/* The answer in words. */
#pragma once

#include "report/view.h"

/* A kept list. The first paragraph sums up; most others are about one compiler or workload. */
Strings *answer_from(const View *view);

/* Such as "8.3% faster than its baseline over all workloads (1.060-1.107)". */
const char *answer_gain(Estimate gain);
