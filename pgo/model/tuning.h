/* SPDX-License-Identifier: BSD-3-Clause */
/* The search of 'pktpgo tune'. docs/tune.md describes the members. */
#pragma once

#include "model/schema.h"

/* A candidate against the build that it was made from, on the runs that did the choosing. */
typedef struct {
    const char *variant, *change, *against;
    Estimate estimate;
    const char *outcome, *reason;
    gboolean gained;
} TriedStep;

/* A step of the winner against the build before it, on the confirming race. */
typedef struct {
    const char *variant, *change, *against;
    Estimate estimate;
    GPtrArray *workloads; /* of NamedEstimate */
} KeptStep;

typedef struct {
    const char *compiler, *change, *reason;
} SkippedStep;

/* The best candidate, and why it did not win. */
typedef struct {
    const char *variant, *reason;
} Contender;

typedef struct {
    const char *file;
    gboolean reproduces;
} RecipeFacts;

typedef struct {
    double budget, seconds;
    GPtrArray *candidates; /* of TriedStep */
    GPtrArray *skipped;    /* of SkippedStep */
    GPtrArray *steps;      /* of KeptStep */
    const char *winner;    /* empty if nothing won */
    Contender *contender;
    Estimate gain;
    NamedEstimate *gain_on_first; /* named after the first compiler's baseline */
    RecipeFacts *recipe;
} Tuning;
