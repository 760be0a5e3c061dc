/* SPDX-License-Identifier: BSD-3-Clause */
/* Records the copy sites of a project, with a build of its own that is never measured. */
#ifndef PGO_SITES_RECORD_H
#define PGO_SITES_RECORD_H

#include "model/site.h"
#include "plan/plan.h"

/* Builds COMPILER.rte.sites and runs each training workload on it, unless that is up to date.
 * Returns the Sites, the costliest first. Nothing else may run meanwhile. */
GPtrArray *sites_record(Plan *plan, GError **error);

/* Makes the next sites_record run the workloads again. */
gboolean sites_forget(const Plan *plan, GError **error);

#endif
