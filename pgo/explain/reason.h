/* SPDX-License-Identifier: BSD-3-Clause */
/* Why a copy became the code that it did, and what to do about that. */
#pragma once

#include "explain/shape.h"
#include "stages/workspace.h"

/* What a site calls in a variant, whose copy mode replaces rte_memcpy only. */
const char *routine_of(const Site *site, const Variant *variant);

/* Whether the variant has a profile whose training never ran the site. */
gboolean profile_misses(const Site *site, const Variant *variant);

/* Sets the reason and the advice, which is "" if there is nothing to do. */
void reason_add(const Site *site, const Build *build, const Shape *shape, Emitted *emitted);
