/* SPDX-License-Identifier: BSD-3-Clause */
/* Puts the recorded answers to a study's questions into sentences. */
#ifndef PGO_REPORT_STUDY_WORDS_H
#define PGO_REPORT_STUDY_WORDS_H

#include "base/common.h"

/* Adds an opening, and a text for each question: its answer, the figures behind it, and how they
 * stand to the published one. study is an element of report.json's "studies". */
void study_in_words(const json_t *study, Strings *texts);

/* "A", or "the better of A and B", from the "against" of a question or a chart. */
char *rivals_in_words(const json_t *topic);

/* "1.08 (1.05-1.11)" */
char *estimate_in_words(const json_t *estimate);

#endif
