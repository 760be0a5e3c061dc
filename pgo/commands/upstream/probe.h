/* SPDX-License-Identifier: BSD-3-Clause */
/* The behaviours that pktpgo can look for. A probe is a copy routine, a shell check and the words
 * of its report, all from the folder probes/. docs/upstream.md describes its file. */
#pragma once

#include "model/site.h"
#include "toolchain/family.h"

/* What is known of the behaviour within one compiler. Both may be NULL. */
typedef struct {
    const char *component, *cause;
} Lore;

typedef struct {
    const char *name;
    guint order;
    const char *copy, *check; /* file names without endings */
    Histogram *sizes;         /* empty if the probe serves only a run's sites */
    const Family *only;       /* NULL: it applies to both */
    gboolean is_request;      /* the behaviour looks deliberate */
    gboolean is_crash;        /* so it has no assembly, and no cost */
    gboolean needs_cost;      /* a finding only if the code measures slower */
    const char *title, *problem, *wish;
    Lore gcc, clang;
} Probe;

/* Every Probe, in their order. */
const GPtrArray *probes_read(GError **error);
