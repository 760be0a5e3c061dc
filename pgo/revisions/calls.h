/* SPDX-License-Identifier: BSD-3-Clause */
/* The calls of rte_memcpy in a source file, found in its text. */
#pragma once

#include "model/comparing.h"

typedef struct {
    const char *name; /* relative to the project */
    const char *text;
    const char *code; /* the same, with blanks for comments and what is in quotes */
    GPtrArray *calls;
    guint uses; /* of anything that rte_memcpy.h declares, calls included */
} CallFile;

typedef struct {
    const CallFile *file;
    gsize start, open, close; /* the offsets of its name and its brackets */
    guint last_line;
    gboolean has_fixed_size; /* to all appearances */
    CallFacts *facts;
} Call;

/* These are kept. */
CallFile *calls_find(const char *name, const char *text);

gboolean call_file_is_header(const CallFile *file);
