/* SPDX-License-Identifier: BSD-3-Clause */
/* From measured expansions to a guide: a pure function of the samples. */
#pragma once

#include "guide/expansions.h"
#include "race/samples.h"

enum {
    GUIDE_RANKS = 3
};

/* One site's expansions. In the races, each has its words for a name. */
typedef struct {
    const Site *site;
    GPtrArray *expansions;
    Race *choosing; /* NULL if they could not be measured */
    Race *checking; /* of those that some rank takes or puts second; NULL before it has run */
} Options;

/* For a list of Options, within a budget of code bytes. Rank 0 has the replay's choice for each
 * site. A later rank has another, where one came close. */
Guide *guide_choose(const GPtrArray *all_options, guint budget, guint rank);

/* Notes that the whole program chose a guide over the one of rank 0. */
void guide_note_upset(const Guide *guide, const Guide *first);
