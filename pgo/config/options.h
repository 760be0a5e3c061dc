/* SPDX-License-Identifier: BSD-3-Clause */
/* Every option, and the entry of a project file that it stands for. */
#pragma once

#include "config/arguments.h"

typedef enum {
    TO_OWN,
    TO_PROJECT,
    TO_WORKLOADS,
    TO_BENCHMARK,
    TO_TRAINING,
    TO_WEIGHTS,
    TO_CHOSEN
} Destination;

/* What giving an option again does. */
typedef enum {
    REPLACES,
    ADDS_TO_LIST,
    ADDS_WORD,
    ADDS_ENTRY
} Repetition;

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a switch */
    guint groups;
    Destination destination;
    Repetition repetition;
    const char *key; /* if it is not the name. For a switch, "KEY=VALUE" */
    const char *help;
} Option;

/* Ends with a NULL name. */
extern const Option OPTIONS[];
