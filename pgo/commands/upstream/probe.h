/* SPDX-License-Identifier: BSD-3-Clause */
/* The behaviours that pktpgo can look for. A probe is a copy routine and a shell check from the
 * folder probes/, and the words of its report. In those, {top} and {second} stand for the two most
 * frequent sizes. */
#pragma once

#include "model/site.h"
#include "toolchain/family.h"

typedef enum {
    PROBE_MISSED,  /* a missed optimisation that nobody seems to have chosen */
    PROBE_REQUEST, /* deliberate, so worded as a request */
    PROBE_CRASH,   /* has no assembly */
} ProbeKind;

/* What is known of the behaviour within one compiler. Both may be NULL. */
typedef struct {
    const char *component, *cause;
} Lore;

typedef struct {
    const char *name;
    const char *copy, *check; /* file names without endings; check is name unless it is given */
    Bucket sizes[3];          /* none if the probe serves only a run's sites */
    const Family *only;       /* NULL: it applies to both */
    ProbeKind kind;
    gboolean needs_cost; /* a finding only if the code measures slower */
    const char *untimed; /* why it has no cost to measure, or NULL */
    const char *title, *problem, *wish;
    Lore gcc, clang;
} Probe;

/* Ends with one that has no name. */
extern const Probe PROBES[];

const Probe *probe_named(const char *name);
