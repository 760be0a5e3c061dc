/* SPDX-License-Identifier: BSD-3-Clause */
/* The table of findings against versions, made from the record alone. */
#ifndef PGO_COMMANDS_UPSTREAM_SUMMARY_H
#define PGO_COMMANDS_UPSTREAM_SUMMARY_H

#include "commands/upstream/record.h"
#include "report/document.h"

/* Fits a mailing list. */
Document *summary_document(const UpstreamRecord *record);

#endif
