/* SPDX-License-Identifier: BSD-3-Clause */
/* Puts the recorded answers to a study's question into sentences. */
#ifndef PGO_STUDY_WORDING_H
#define PGO_STUDY_WORDING_H

#include "base/common.h"

/* The question, its answer, the figures behind it, and how they stand to the published one. */
char *question_in_words(const json_t *question);

/* "A", or "the better of A and B", from the "against" of a question or a chart. */
char *rivals_in_words(const json_t *topic);

/* "1.08 (1.05-1.11)" */
char *estimate_in_words(const json_t *estimate);

#endif
