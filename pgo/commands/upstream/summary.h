/* SPDX-License-Identifier: BSD-3-Clause */
/* The table of findings against versions, made from the record alone. */
#pragma once

#include "commands/upstream/record.h"
#include "report/document.h"

/* Fits a mailing list. */
Document *summary_document(const UpstreamRecord *record);
