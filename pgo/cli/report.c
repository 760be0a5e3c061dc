/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo report: renders a report.json again. */
#include "report/report.h"

#include "base/files.h"
#include "cli/commands.h"

#include <stdio.h>

gboolean command_report(Arguments *arguments, GError **error)
{
    g_autofree char *folder = path_join(arguments_value(arguments, "out", DEFAULT_OUT), "report");
    g_autofree char *own = path_join(folder, "report.json");
    const gboolean is_own = arguments->operands->len == 0;
    g_autoptr(json_t) report = report_read(is_own ? own : arguments->operands->pdata[0], error);
    if (!report || (is_own && !report_render(report, folder, error)))
        return FALSE;
    g_autofree char *summary = report_summary(report);
    fputs(summary, stdout);
    return TRUE;
}
