/* SPDX-License-Identifier: BSD-3-Clause */
/* Every function of a build's programs, as code that does not depend on where things lie. */
#pragma once

#include "stages/workspace.h"

/* Its clones and its cold part count with it, and so do others of its name in its program. */
typedef struct {
    const char *program, *name;
    guint64 bytes;
    GString *code; /* an instruction on each line */
} Function;

/* From function_key() to the Function. */
typedef GHashTable Functions;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Functions, g_hash_table_unref)

const char *function_key(const char *program, const char *name);

/* Those of the programs that are not the same in two builds. */
gboolean functions_read(const Build *a, const Build *b, Functions **of_a, Functions **of_b,
                        GError **error);

/* The keys of those that differ or that only one has, as a kept list. */
Strings *functions_differing(Functions *a, Functions *b);
