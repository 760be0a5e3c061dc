/* SPDX-License-Identifier: BSD-3-Clause */
/* Hardware counters, as `perf stat -x ';'` prints them. */
#pragma once

#include "model/perf.h"

#define PERF_SEPARATOR ";"

/* A NamedFigure for each of PERF_EVENTS that was really counted, summed over CPUs, intervals and
 * core types. A count of 0 is kept only if perf says that the counter ran. */
GPtrArray *perf_stat_parse(const char *output);
