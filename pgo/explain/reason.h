/* SPDX-License-Identifier: BSD-3-Clause */
/* Why a copy became the code that it did, and what to do about that. */
#ifndef PGO_EXPLAIN_REASON_H
#define PGO_EXPLAIN_REASON_H

#include "explain/shape.h"
#include "plan/variant.h"

/* What a site calls in a variant, whose copy mode replaces rte_memcpy only. */
const char *routine_of(const json_t *site, const Variant *variant);

/* Sets "reason" and "advice" in an object. The advice is "" if there is nothing to do. */
void reason_add(const json_t *site, const Variant *variant, const Shape *shape, json_t *emitted);

#endif
