/* SPDX-License-Identifier: BSD-3-Clause */
/* report.json, indexed for the formats that are rendered from it. Any member may be missing. */
#ifndef PGO_REPORT_VIEW_H
#define PGO_REPORT_VIEW_H

#include "base/common.h"

typedef struct {
    const json_t *report;
    GHashTable *index;
    Strings *copies;   /* the variants' copy modes; just "" if they have none */
    Strings *measured; /* the workloads that have results */
} View;

View *view_new(const json_t *report);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* One of the report's lists, or NULL. */
const json_t *view_list(const View *view, const char *name);

/* These give NULL if there is none. "" stands for no copy mode, or no profile. */
const json_t *view_variant(const View *view, const char *id);
const json_t *view_variant_with(const View *view, const char *compiler, const char *copy,
                                const char *profile);
/* The variant with the workload's own profile, or else with the one for all workloads. */
const json_t *view_tuned(const View *view, const char *compiler, const char *copy,
                         const char *workload);
/* The variant with the profile for all workloads. */
const json_t *view_general(const View *view, const char *compiler, const char *copy);
const json_t *view_result(const View *view, const char *workload, const json_t *variant);
/* effect is "profile", "copy", "compiler", "version" or "setting". */
const json_t *view_comparison(const View *view, const char *workload, const json_t *variant,
                              const char *effect);

#endif
