/* SPDX-License-Identifier: BSD-3-Clause */
/* The record of one `pktpgo upstream`, and the table of findings against versions made from it. */
#ifndef PGO_COMMANDS_UPSTREAM_SUMMARY_H
#define PGO_COMMANDS_UPSTREAM_SUMMARY_H

#include "report/document.h"

/* findings.json, which docs/upstream.md describes. */
json_t *summary_record(const GPtrArray *compilers, const GPtrArray *questions,
                       const GPtrArray *findings, const char *cpu);

/* Fits a mailing list. */
Document *summary_document(const json_t *record);

#endif
