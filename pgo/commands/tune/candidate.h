/* SPDX-License-Identifier: BSD-3-Clause */
/* A build that the search considers, and the one that it was made from. */
#ifndef PGO_COMMANDS_TUNE_CANDIDATE_H
#define PGO_COMMANDS_TUNE_CANDIDATE_H

#include "plan/plan.h"

typedef struct Candidate Candidate;
struct Candidate {
    Variant *variant;
    Candidate *parent; /* NULL for a baseline */
    char *change;      /* from its parent, in words */
    gboolean gained;   /* it has measured faster than all that it was made from */
};

Candidate *candidate_new(Variant *variant, Candidate *parent, const char *change);
void candidate_free(void *candidate);

Candidate *candidate_root(Candidate *candidate);

/* From its baseline to itself, without those that were dropped. The list does not own them. */
GPtrArray *candidate_lineage(Candidate *candidate);

/* {"variant", "change", "against"}: the last is the nearest one before it in its lineage. */
json_t *candidate_to_json(Candidate *candidate);
const Candidate *candidate_predecessor(const Candidate *candidate);

#endif
