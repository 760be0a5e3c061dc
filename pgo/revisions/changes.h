/* SPDX-License-Identifier: BSD-3-Clause */
/* What the arguments of 'pktpgo compare' stand for. */
#pragma once

#include "model/comparing.h"
#include "revisions/git.h"

/* With neither a commit nor patches, it is the working tree. */
typedef struct {
    Revision *revision;
    Strings *patches; /* to apply to the base */
    guint parent;     /* the index of the one that it changes */
} Change;

/* The base, then the others. words are the arguments after DIR. */
GPtrArray *changes_read(const Repository *repository, const char *const *words, GError **error);
