/* SPDX-License-Identifier: BSD-3-Clause */
/* The debug information of a linked file: which source an address was made from. */
#pragma once

#include "base/common.h"

/* The texts are never NULL, and last as long as the Debug. */
typedef struct {
    const char *function;
    const char *file; /* relative to the project, for its own sources */
    guint line, column;
} Frame;

typedef struct Debug Debug;

Debug *debug_open(const char *path, GError **error);
void debug_free(void *debug);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Debug, debug_free)

/* The Frames of an address: its own line, then each call that it was inlined through. None if the
 * address is not described. */
GArray *debug_frames(Debug *debug, guint64 address);

/* The source that was compiled to give an address, or "". */
const char *debug_unit(Debug *debug, guint64 address);

/* The guint64 addresses at which stretches of code start that have one of these lines among their
 * frames. */
GArray *debug_find_lines(Debug *debug, const char *file, guint first, guint last);
