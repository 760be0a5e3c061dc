/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/explain_last_run.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "commands/commands.h"
#include "commands/publish.h"
#include "explain/explain.h"
#include "report/report.h"

static gboolean add_explanation(const Arguments *arguments, Report report, GError **error)
{
    g_autoptr(Strings) operands = strings_new();
    const Arguments as_before = {arguments->typed, operands, request_new(), arguments->own};
    g_autoptr(Run) run = run_open(&as_before, START_FROM_BUNDLE, error);
    if (!run)
        return FALSE;
    GPtrArray *variants = kept_list();
    FOR_EACH(const Variant *, variant, run->lineup->all)
        if (fact_named(report.variants, variant->id))
            variants_add(variants, variant);
    return builds_ensure(run->builds, variants, (Patience){0}, error) &&
           explain_run(&run->workspace, run->builds, run->lineup, &report, error) &&
           run_publish_again(run, &report, error);
}

gboolean explain_last_run(const Arguments *arguments, GError **error)
{
    const char *out = arguments_value(arguments, "out", DEFAULT_OUT);
    g_autofree char *path = path_join(out, "report/report.json");
    g_autofree char *bundle = path_join(out, BUNDLE_IN_OUT);
    const Report *report = report_read(path, NULL);
    if (!report || report->sites || report->tune || report->compare || !path_is_file(bundle) ||
        run_is_remembered_after(out, path))
        return TRUE;
    g_autoptr(GError) cause = NULL;
    if (!add_explanation(arguments, *report, &cause) && interrupt_check(NULL))
        warn("the last run's machine code is left out: %s", cause->message);
    progress_finish();
    return interrupt_check(error);
}
