/* SPDX-License-Identifier: BSD-3-Clause */
/* The copy mode "guided": from recorded sites to the header that its variants are built with. */
#ifndef PGO_GUIDE_GUIDE_H
#define PGO_GUIDE_GUIDE_H

#include "plan/plan.h"

/* One of these comes before the first build of a guided variant. They set plan->guide and fill
 * OUT/guided, unless the plan lacks that copy mode. While the first records the sites, nothing else
 * may run. The second takes a valid guide, such as a bundle's. */
gboolean guide_prepare(Plan *plan, GError **error);
gboolean guide_adopt(Plan *plan, json_t *guide, GError **error);

/* Leaves in a folder the generated header, and the pktcpy.h that it includes. */
gboolean guide_write(const json_t *guide, const char *folder, GError **error);

/* Looks for each step's inline copy in the programs of a built variant, if that is guided. Notes
 * the fact "guards": {"planned", "found", "missing": [text]}, and warns of what is missing. */
void guide_check(const Plan *plan, Variant *variant);

#endif
