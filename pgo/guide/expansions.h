/* SPDX-License-Identifier: BSD-3-Clause */
/* Which sites are guided, and the expansions that are worth a try at each. */
#pragma once

#include "model/guide.h"
#include "model/site.h"

/* How much an expansion leans on the sizes that training saw. */
typedef enum {
    FITS_ANY_SIZE,
    FITS_CLASSES,
    FITS_EXACT_SIZES
} Fit;

typedef struct {
    const char *words;
    GPtrArray *tests; /* of SizeTest */
    const Fallback *fallback;
    guint bytes;      /* of code, by estimate */
    const char *path; /* equal for those in which the recorded sizes run the same code */
    Fit fit;
} Expansion;

/* Of recorded Sites, those that are guided, the most called first. */
GPtrArray *guided_among(const GPtrArray *sites);

/* Expansions, in the cost model's order of preference. macros is what the compiler prints for -dM.
 */
GPtrArray *expansions_for(const Site *site, const char *macros);
