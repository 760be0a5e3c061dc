/* SPDX-License-Identifier: BSD-3-Clause */
/* The variants that enter a round: as many as there is time for, built and checked. One that fails
 * is dropped, and these fail only if the search cannot go on. */
#pragma once

#include "commands/tune/search.h"

/* The baselines, plain PGO with each copy mode, and the steps that shape memcpy. */
GPtrArray *field_first(Search *search, GError **error);

/* Each leader with each step of those kinds that its compiler has. */
GPtrArray *field_with_steps(Search *search, const GPtrArray *leaders, StepKind first, StepKind last,
                            GError **error);

/* The steps that did well on each parent in those races, added up one after another. */
GPtrArray *field_combined(Search *search, const GPtrArray *parents, const GPtrArray *races,
                          GError **error);

/* Makes the variants whole, for the race that confirms. */
gboolean field_finish(Search *search, const GPtrArray *variants, GError **error);
