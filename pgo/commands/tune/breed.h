/* SPDX-License-Identifier: BSD-3-Clause */
/* Makes the candidates: built, checked, and dropped with the reason if that fails. */
#ifndef PGO_COMMANDS_TUNE_BREED_H
#define PGO_COMMANDS_TUNE_BREED_H

#include "commands/tune/search.h"

/* A compiler's baseline. Only the first compiler's failure is an error. These add what they made to
 * the field of the coming round, and fail only if the search cannot go on. */
gboolean breed_baseline(Search *search, const Compiler *compiler, GError **error);

/* Plain PGO, with each copy mode of each compiler that has a baseline. */
gboolean breed_profiled(Search *search, GPtrArray *field, GError **error);

/* The parent with each step of a kind that its compiler has. */
gboolean breed_steps(Search *search, Candidate *parent, StepKind kind, GPtrArray *field,
                     GError **error);

/* FALSE unless every step that the project names is one that some compiler has. */
gboolean breed_check_names(const Project *project, GError **error);

#endif
