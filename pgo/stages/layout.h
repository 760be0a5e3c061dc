/* SPDX-License-Identifier: BSD-3-Clause */
/* A stand-in for a variant's build folder, whose programs are linked anew for each launch with
 * their code at other addresses. A lucky link is then not taken for a gain. */
#pragma once

#include "stages/workspace.h"

typedef struct {
    const Build *build;
    const char *folder; /* what {build} stands for */
    const char *log;
    Strings *relinked;   /* none if the layout does not vary */
    GPtrArray *commands; /* Strings that link each of those, once it has been linked */
    guint seed;
} Layout;

/* Only the programs that the workloads name are linked again. name tells several layouts of a
 * variant apart. */
Layout *layout_new(const Build *build, const char *name, const GPtrArray *workloads,
                   GError **error);
void layout_free(void *layout);

/* Gives each Layout in the list a new arrangement, on every core. */
gboolean layouts_shuffle(const GPtrArray *layouts, GRand *random, GError **error);
