/* SPDX-License-Identifier: BSD-3-Clause */
/* What a run builds. Every later stage works from the plan, and notes its results in the variants.
 */
#ifndef PGO_PLAN_PLAN_H
#define PGO_PLAN_PLAN_H

#include "base/out.h"
#include "config/project.h"
#include "model/guide.h"
#include "plan/source.h"
#include "plan/variant.h"

typedef struct {
    Project *project;
    Out *out;
    GPtrArray *compilers;
    GPtrArray *copies; /* static names; a single NULL if the project does not use DPDK */
    Strings *profiles; /* the first is the one for all workloads */
    SourceSurvey source;
    char *support_fingerprint; /* of what pktpgo adds to a build */
    Strings *exe_wrapper;      /* runs the programs of a cross build */
    const Guide *guide;        /* for the copy mode "guided", once guide/guide.h has made it */
    GPtrArray *variants;
    double time_limit; /* of any one build or command, where that is known better than the user's */
} Plan;

/* Takes the project over. The plan has no output folder, compilers or variants yet. */
Plan *plan_new(Project *project);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The compilers that the user named: in the project, its machine files or CC. */
Strings *plan_compiler_specs(const Plan *plan);

gboolean plan_choose_compilers(Plan *plan, GError **error);

/* Chooses compilers, copy modes and profiles from the project. */
gboolean plan_choose(Plan *plan, GError **error);

/* Adds a variant of that stage for each compiler, copy mode and (at STAGE_USE) profile. */
void plan_add_stage(Plan *plan, Stage stage);

/* Adds one variant, unless it is there. profile is for STAGE_USE. tag, if not NULL, sets the
 * variant apart from the ordinary one, which it otherwise equals. */
Variant *plan_add(Plan *plan, const Compiler *compiler, const char *copy, Stage stage,
                  const char *profile, const char *tag);

Variant *plan_find_id(const Plan *plan, const char *id);
Variant *plan_find(const Plan *plan, const Compiler *compiler, const char *copy, Stage stage,
                   const char *profile);

/* These lists do not own their variants. */
GPtrArray *plan_variants_at(const Plan *plan, Stage stage);
GPtrArray *plan_candidates(const Plan *plan);

gboolean plan_measures(const Plan *plan);

#endif
