/* SPDX-License-Identifier: BSD-3-Clause */
/* A study's part of the report: its answers in words, its figures and its charts. */
#ifndef PGO_STUDY_SECTION_H
#define PGO_STUDY_SECTION_H

#include "report/document.h"

/* study is an element of report.json's "studies". */
void study_add_section(Document *document, const json_t *study);

#endif
