/* SPDX-License-Identifier: BSD-3-Clause */
/* A stand-in for a variant's build folder, whose programs are linked anew for each launch with
 * their code at other addresses. A lucky link is then not taken for a gain. */
#ifndef PGO_MEASURE_LAYOUT_H
#define PGO_MEASURE_LAYOUT_H

#include "plan/plan.h"

typedef struct {
    const Plan *plan;
    const Variant *variant;
    char *folder; /* what {build} stands for */
    char *log;
    Strings *relinked; /* none if the layout does not vary */
    guint seed;
} Layout;

/* commands are the ones that will be run; only the programs that they name are linked again.
 * name tells several layouts of a variant apart. */
Layout *layout_new(const Plan *plan, const Variant *variant, const char *name,
                   const Strings *commands, GError **error);
void layout_free(void *layout);

/* Gives each Layout in the list a new arrangement, on every core. */
gboolean layouts_shuffle(const GPtrArray *layouts, GRand *random, GError **error);

#endif
