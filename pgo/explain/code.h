/* SPDX-License-Identifier: BSD-3-Clause */
/* The machine code of the functions that hold some copy sites, and which of it is each site's. */
#pragma once

#include "explain/image.h"
#include "explain/instruction.h"
#include "model/site.h"

typedef GPtrArray Code; /* of Instruction, by address */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, g_ptr_array_unref)

/* The image has its debug information. target is the compiler's, such as "x86_64-linux-gnu". */
Code *code_read(const Image *image, const char *target, const GPtrArray *sites, GError **error);

const Instruction *code_at(const Code *code, guint index);
/* The index of the instruction at an address, or -1. */
gint code_index_of(const Code *code, guint64 address);

/* One site's part of the code, in kept memory. */
typedef struct {
    const Code *code;
    guint8 *own; /* for each instruction, whether it is the site's */
    guint count;
    gboolean is_inlined; /* the site's function is, at least once */
} Excerpt;

/* caller is one of the site's callers, or NULL: copies that were inlined elsewhere are left out. */
Excerpt *excerpt_new(const Code *code, const Site *site, const Caller *caller);

/* The index of the site's first instruction in the straight code from an index on, or -1. */
gint excerpt_first_from(const Excerpt *excerpt, gint start);

/* Its assembly, with labels for addresses, so that equal code gives equal lines. */
const char *excerpt_listing(const Excerpt *excerpt, guint most_lines);
