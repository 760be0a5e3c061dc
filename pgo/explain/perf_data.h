/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads what perf writes: its samples, and its counts. */
#pragma once

#include "model/perf.h"

typedef struct {
    const char *file; /* kept; NULL if the address is in no executable mapping */
    guint64 offset;
} Location;

typedef struct {
    Location at, stack_top;
} Sample;

/* The Samples in a file of `perf record --call-graph dwarf`. The file is read here because the word
 * on top of the stack is needed, which no perf command prints. In memcpy that is the return
 * address, and perf's own unwinder often gets it wrong. */
GArray *perf_data_read(const char *path, GError **error);

#define PERF_SEPARATOR ";" /* for `perf stat -x` */

/* A NamedFigure for each of PERF_EVENTS that was really counted, summed over CPUs, intervals and
 * core types. A count of 0 is kept only if perf says that the counter ran. */
GPtrArray *perf_stat_parse(const char *output);
