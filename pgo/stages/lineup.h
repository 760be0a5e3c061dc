/* SPDX-License-Identifier: BSD-3-Clause */
/* The variants that a project, or a bundle, asks for. */
#pragma once

#include "stages/bundle.h"

typedef struct {
    GPtrArray *baselines; /* one for each compiler and settings */
    GPtrArray *copies;    /* texts; NULL is cc in a project that does not use DPDK */
    GPtrArray *profiles;  /* texts; the first is the one for all workloads */
    GPtrArray *tuned;     /* each baseline with each copy mode and profile */
    GPtrArray *all;       /* those, and before each compiler's its rivals without a profile */
} Lineup;

const Lineup *lineup_choose(const Project *project, const Source *source, GError **error);

/* The project as it is, unless copy modes are named. It has no profile if there is no training. */
const Lineup *lineup_to_compare(const Project *project, const Source *source, gboolean with_profile,
                                GError **error);
/* The same builds of another tree. */
const Lineup *lineup_with_source(const Lineup *lineup, const Source *source);

/* The bundle's compilers, copy modes, profiles and steps, or as many of them as the user names. */
const Lineup *lineup_from_bundle(const Project *project, const Source *source, const Bundle *bundle,
                                 GError **error);

/* A workload's own profile, or else the one for all. */
const char *lineup_profile_for(const Lineup *lineup, const Workload *workload);

/* The variant that a bundle means; NULL if the lineup lacks it. */
const Variant *lineup_find_winner(const Lineup *lineup, const Bundle *bundle,
                                  const BundledWinner *winner);
