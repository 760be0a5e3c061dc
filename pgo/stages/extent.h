/* SPDX-License-Identifier: BSD-3-Clause */
/* How much of the project a variant compiles for itself. Its profile, guide and steps reach only
 * the hot sources. So does its copy mode, until it is made whole. */
#pragma once

#include "stages/hot.h"
#include "stages/lineup.h"

typedef struct {
    const Workspace *workspace;
    const Lineup *lineup;
    const Bundle *bundle; /* or NULL */
    GHashTable *hot;      /* from a baseline to its Hot, once that is known */
    GPtrArray *whole;     /* variants */
} Extent;

Extent extent_new(const Workspace *workspace, const Lineup *lineup, const Bundle *bundle);

/* The instrumented variant whose training finds this one's hot sources, or NULL if none does. */
const Variant *extent_scout(const Extent *extent, const Variant *variant);

/* NULL if all are hot, or that is not known. */
const Strings *extent_hot(const Extent *extent, const Variant *variant);

/* Gives a configured build its hot sources, the others' copy mode and its activity. A build that
 * was once whole stays so, since a later run would most likely choose it again. */
gboolean extent_apply(const Extent *extent, Build *build, GError **error);

/* Tells the progress display of a variant's build; and of the time to make one whole. */
void extent_expect(const Extent *extent, const Variant *variant);
void extent_expect_whole(const Extent *extent, guint builds);

void extent_note(const Extent *extent, const Variant *baseline, Hot hot);
