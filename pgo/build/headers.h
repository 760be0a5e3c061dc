/* SPDX-License-Identifier: BSD-3-Clause */
/* What the headers that a build read tell about it. */
#ifndef PGO_BUILD_HEADERS_H
#define PGO_BUILD_HEADERS_H

#include "plan/plan.h"

typedef struct {
    guint redirected;  /* sources whose rte_memcpy follows the copy mode */
    guint fortified;   /* sources in scope whose memcpy is _FORTIFY_SOURCE's */
    Strings *bypasses; /* "force" rules for sources that found their own rte_memcpy.h before ours */
    Strings *outside;  /* files that lie neither in the project's folder nor in the build's */
} Headers;

Headers *headers_read(const Plan *plan, const Variant *variant, GError **error);
void headers_free(Headers *headers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headers, headers_free)

#endif
