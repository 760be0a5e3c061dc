/* SPDX-License-Identifier: BSD-3-Clause */
#include "inspect/explain.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "sites/record.h"

gboolean explain_run(Plan *plan, json_t *record, GError **error)
{
    if (!plan->project->explain)
        return TRUE;
    g_autoptr(GError) cause = NULL;
    json_t *sites = sites_record(plan, &cause);
    if (sites)
        json_object_set_new(record, "sites", sites);
    else if (interrupt_check(NULL))
        warn("the report has no copy sites: %s", cause->message);
    return interrupt_check(error);
}
