/* SPDX-License-Identifier: BSD-3-Clause */
/* The one policy for what is delivered. Some races choose; others then only accept or refuse. */
#pragma once

#include "model/variant.h"
#include "race/estimates.h"

/* What is delivered if nothing gains: the first baseline in the races, unless another is shown to
 * be faster. */
const Variant *winner_fallback(const GPtrArray *races);

/* The best of some variants over all the races; NULL if there are only baselines and failures. */
const Variant *winner_choose(const GPtrArray *races, const GPtrArray *variants);

/* In words, a workload on which it clearly loses to its baseline or to the fallback; or NULL. */
const char *winner_find_loss(const GPtrArray *races, const Variant *variant);

/* Against its baseline over all the races, with the risk that is set aside for this verdict. */
Estimate winner_gain(const GPtrArray *races, const Variant *variant);

/* Why the races refuse the variant for bin/, or NULL if they accept it. */
const char *winner_refusal(const GPtrArray *races, const Variant *variant, const Variant *fallback);

/* The same for bin/WORKLOAD/, where it is enough that it did not lose. */
const char *winner_refusal_on(const Race *race, const Variant *variant, const Variant *fallback);
