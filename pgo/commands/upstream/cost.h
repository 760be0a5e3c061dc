/* SPDX-License-Identifier: BSD-3-Clause */
/* What a behaviour costs: the reduced test as compiled, against the code that was expected. */
#pragma once

#include "commands/upstream/question.h"
#include "race/estimates.h"

enum {
    COST_LAYOUTS = 12,
    COST_ROUNDS = 3
};

typedef struct {
    const char *unmeasured;  /* why there are no figures, or NULL */
    double actual, expected; /* nanoseconds a copy */
    Estimate slowdown;       /* actual over expected time; "faster" speaks of the expected code */
    Estimate control;        /* the actual code over itself, in other layouts */
} Cost;

/* Adds its race, under that name, to a list. The verdicts wait for the claims to be settled. */
gboolean cost_measure(const ProbeResult *result, const char *name, Claims *claims, GPtrArray *races,
                      Cost *cost, GError **error);

/* A few words for a table, and the sentences for a report. */
const char *cost_brief(const Cost *cost);
const char *cost_in_full(const Cost *cost, const char *cpu);
