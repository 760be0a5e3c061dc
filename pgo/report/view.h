/* SPDX-License-Identifier: BSD-3-Clause */
/* A Report, and the look-ups that the sections share. It lives in kept memory. */
#pragma once

#include "model/report.h"

typedef struct {
    const Report *report;
    Strings *copies;   /* the variants' copy modes; just "" if they have none */
    Strings *measured; /* the workloads that have results */
    /* The copy mode that the answer is about: guided, or else cc, or else the last one. */
    const char *copy;
    const char *base; /* that of the baselines: rte, or cc if the project does not use DPDK */
} View;

const View *view_new(const Report *report);

/* These give the id of a variant, or "". "" also stands for no copy mode, or no profile. */
const char *view_id(const View *view, const char *compiler, const char *copy, const char *profile);
/* With the profile for all workloads. */
const char *view_general(const View *view, const char *compiler, const char *copy);

/* These give a blank, which has no estimate, if there is none. */
const VariantFacts *view_variant(const View *view, const char *id);
const Result *view_result(const View *view, const char *workload, const char *id);
/* effect is "profile", "copy", "compiler", "version" or "setting". */
const Comparison *view_comparison(const View *view, const char *workload, const char *id,
                                  const char *effect);

/* The build that was chosen for bin/ itself and did not hold up, or NULL. */
const Rejection *view_rejection(const View *view);

/* What the answer's copy mode gains on the baseline with the profile that ships, and the two parts
 * of that. If that mode is guided, also what plain memcpy gains alone and with that profile. */
typedef struct {
    Estimate whole, profile, copy;
    Estimate memcpy_alone, memcpy_with_pgo;
} Gain;

Gain view_gain(const View *view, const char *workload, const char *compiler);

typedef struct {
    const char *name;
    GPtrArray *items;
} NamedList;

/* The items under a name in a list of NamedList, which gets that name if it lacks it. */
GPtrArray *items_under(GPtrArray *lists, const char *name);
