/* SPDX-License-Identifier: BSD-3-Clause */
/* The copy mode "guided": from recorded sites to the header that its variants are built with. */
#ifndef PGO_GUIDE_GUIDE_H
#define PGO_GUIDE_GUIDE_H

#include "model/guide.h"
#include "model/report.h"
#include "plan/plan.h"

/* One of these comes before the first build of a guided variant. They set plan->guide and fill
 * OUT/guided, unless the plan lacks that copy mode. While the first records the sites, nothing else
 * may run. The second takes a valid guide, such as a bundle's. */
gboolean guide_prepare(Plan *plan, GError **error);
gboolean guide_adopt(Plan *plan, const Guide *guide, GError **error);

/* Leaves in a folder the generated header, and the pktcpy.h that it includes. */
gboolean guide_write(const Guide *guide, const char *folder, GError **error);

/* Looks for each test's inline copy in the programs of a built variant, and warns of what is
 * missing. NULL if the variant is not guided, or cannot be checked. */
Guards *guide_check(const Guide *guide, const Variant *variant);

#endif
