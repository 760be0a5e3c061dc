/* SPDX-License-Identifier: BSD-3-Clause */
/* The stages that build: instrument and rebuild.
 *
 * A built variant's facts are: "flags" that were added; "programs", the linked files; "redirected"
 * and "fortified", counts of sources; "proof" (see proof.h); "seconds" that it took; and "outside"
 * with "outside_key", the headers from elsewhere and their fingerprint. */
#ifndef PGO_BUILD_BUILD_H
#define PGO_BUILD_BUILD_H

#include "plan/plan.h"

/* Tells the progress display of builds to come. */
void build_expect(guint variants);

/* Each works on every core, and skips what is up to date. */
gboolean build_configure(const Plan *plan, const GPtrArray *variants, GError **error);
gboolean build_compile(const Plan *plan, const GPtrArray *variants, GError **error);

/* Configures and compiles one variant. */
gboolean build_one(const Plan *plan, Variant *variant, GError **error);

#endif
