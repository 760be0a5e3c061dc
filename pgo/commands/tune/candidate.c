/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/candidate.h"

Candidate *candidate_new(Variant *variant, Candidate *parent, const char *change)
{
    return g_memdup2(&(Candidate){variant, parent, g_strdup(change), FALSE}, sizeof(Candidate));
}

void candidate_free(void *data)
{
    Candidate *candidate = data;
    g_free(candidate->change);
    g_free(candidate);
}

Candidate *candidate_root(Candidate *candidate)
{
    while (candidate->parent)
        candidate = candidate->parent;
    return candidate;
}

GPtrArray *candidate_lineage(Candidate *candidate)
{
    GPtrArray *lineage = g_ptr_array_new();
    for (; candidate; candidate = candidate->parent)
        if (!candidate->variant->dropped)
            g_ptr_array_insert(lineage, 0, candidate);
    return lineage;
}

const Candidate *candidate_predecessor(const Candidate *candidate)
{
    do
        candidate = candidate->parent;
    while (candidate && candidate->variant->dropped);
    return candidate;
}

json_t *candidate_to_json(Candidate *candidate)
{
    const Candidate *before = candidate_predecessor(candidate);
    return json_pack("{ss ss ss?}", "variant", candidate->variant->id, "change", candidate->change,
                     "against", before ? before->variant->id : NULL);
}
