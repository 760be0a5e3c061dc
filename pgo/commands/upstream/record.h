/* SPDX-License-Identifier: BSD-3-Clause */
/* findings.json, which docs/upstream.md describes. Its texts name none of the user's folders. */
#pragma once

#include "commands/upstream/finding.h"

typedef struct {
    const char *name, *command, *banner, *problem;
    const Family *family; /* not written; NULL if it could not be opened */
} CompilerRecord;

typedef struct {
    const char *compiler, *result, *detail;
    Outcome outcome; /* written as the result */
} ResultRecord;

typedef struct {
    const char *name, *title;
    gboolean request;
    GPtrArray *results; /* of ResultRecord, one for each compiler */
    gboolean from_site; /* not written */
} ProbeRecord;

typedef struct {
    const char *name, *probe, *compiler, *cost_text;
    const Cost *cost;
} FindingRecord;

typedef struct {
    guint format;
    const char *pktpgo, *cpu;
    GPtrArray *compilers, *probes, *findings; /* of the records above */
} UpstreamRecord;

extern const Schema UPSTREAM_SCHEMA;

const UpstreamRecord *upstream_record(const GPtrArray *compilers, const GPtrArray *questions,
                                      const GPtrArray *findings, const char *cpu);
