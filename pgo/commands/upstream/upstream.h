/* SPDX-License-Identifier: BSD-3-Clause */
/* `pktpgo upstream`: probes compilers, and writes what shows as drafts into OUT/upstream. */
#pragma once

#include "base/out.h"
#include "commands/upstream/record.h"
#include "model/report.h"

typedef struct {
    const Strings *compilers; /* specs, as for --cc */
    const Strings *probes;    /* names; empty for all */
    const Report *report;     /* of a run, or NULL */
    gboolean times;           /* whether costs are measured */
} UpstreamRequest;

/* Gives the record that it wrote as findings.json. */
const UpstreamRecord *upstream_run(const UpstreamRequest *request, const Out *out, GError **error);
