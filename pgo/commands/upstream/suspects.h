/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads what a run's hot sites were compiled to, and asks whether a reduced test shows the same.
 * Only sizes and code-generation flags leave the report: no names and no source. */
#pragma once

#include "commands/upstream/question.h"
#include "model/report.h"

/* Adds Questions, the costliest site first, and one for each behaviour, family and top size. */
void suspects_add(const Report *report, const GPtrArray *probes, const GPtrArray *compilers,
                  GPtrArray *questions);
