/* SPDX-License-Identifier: BSD-3-Clause */
/* The stages in their order, as the commands run, train, build and bench string them together. */
#ifndef PGO_PIPELINE_PIPELINE_H
#define PGO_PIPELINE_PIPELINE_H

#include "plan/plan.h"

typedef struct {
    Plan *plan;
    json_t *record;
    gboolean retrain; /* even where the training is up to date */
} Pipeline;

/* Takes the project over. command is the user's, for the record. */
Pipeline *pipeline_new(Project *project, const Strings *command, gboolean retrain);
void pipeline_free(Pipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)

/* Adds the variants to deliver and, if they are to be measured, their rivals without a profile. */
gboolean pipeline_plan_rebuild(Pipeline *pipeline, gboolean measure, GError **error);

/* Configures and builds the instrumented variants, trains them, and writes OUT's bundle. */
gboolean pipeline_train(Pipeline *pipeline, GError **error);

/* Configures the planned variants, and gives them the profiles of a bundle instead. */
gboolean pipeline_adopt(Pipeline *pipeline, const json_t *bundle, GError **error);

/* Compiles and checks the variants that are not instrumented. */
gboolean pipeline_rebuild(Pipeline *pipeline, GError **error);

/* Chooses what to deliver: by measuring, or else the first tuned variant. */
gboolean pipeline_choose(Pipeline *pipeline, gboolean measure, GError **error);

/* Records the copy sites, and inspects the builds. It runs the training workloads. */
gboolean pipeline_explain(Pipeline *pipeline, GError **error);

/* Fills OUT/bin and OUT/report, and prints the summary. */
gboolean pipeline_finish(Pipeline *pipeline, GError **error);

#endif
