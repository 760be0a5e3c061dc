/* SPDX-License-Identifier: BSD-3-Clause */
/* The variants that enter a round: as many as there is time for, built and checked. One that fails
 * is dropped, and these fail only if the search cannot go on. */
#pragma once

#include "commands/tune/search.h"

/* The baselines, plain PGO with each copy mode, and the steps that shape memcpy. */
GPtrArray *field_first(Search *search, GError **error);

/* Each leader with each step of a kind that its compiler has. */
GPtrArray *field_with_steps(Search *search, const GPtrArray *leaders, StepKind kind,
                            GError **error);

/* FALSE unless every step that the project names is one that some compiler has. */
gboolean field_check_steps(const Project *project, GError **error);
