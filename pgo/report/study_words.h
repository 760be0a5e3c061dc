/* SPDX-License-Identifier: BSD-3-Clause */
/* Puts the recorded answers to a study's questions into sentences. */
#pragma once

#include "model/study.h"

/* Adds an opening, and a text for each question: its answer, the figures behind it, and how they
 * stand to the published one. */
void study_in_words(const StudyFacts *study, Strings *texts);

/* "A", or "the better of A and B". */
const char *rivals_in_words(const GPtrArray *rivals);
