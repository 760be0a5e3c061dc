/* SPDX-License-Identifier: BSD-3-Clause */
/* A folder that is replaced whole or not at all: its successor is made beside it, and the two are
 * then swapped. */
#pragma once

#include "base/common.h"

typedef struct {
    char *folder;    /* which need not exist yet */
    char *successor; /* for the caller to fill */
} Replacement;

Replacement *replacement_new(const char *folder, GError **error);
/* Removes the successor or, after the swap, the old folder. */
void replacement_free(Replacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replacement, replacement_free)

/* Carries over the files that are not among ours, nor in the successor: they are the user's. */
gboolean replacement_keep_others(const Replacement *replacement, const Strings *ours,
                                 GError **error);

/* Needs no room on the disk. */
gboolean replacement_swap(const Replacement *replacement, GError **error);
