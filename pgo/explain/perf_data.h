/* SPDX-License-Identifier: BSD-3-Clause */
/* The samples in a file of `perf record --call-graph dwarf`.
 *
 * The file is read here because the word on top of the stack is needed, which no perf command
 * prints. In memcpy that is the return address, and perf's own unwinder often gets it wrong. */
#pragma once

#include "base/kept.h"

typedef struct {
    const char *file; /* kept; NULL if the address is in no executable mapping */
    guint64 offset;
} Location;

typedef struct {
    Location at, stack_top;
} Sample;

/* Returns the Samples. */
GArray *perf_data_read(const char *path, GError **error);
