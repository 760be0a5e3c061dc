/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo report: renders a report.json again, or sets several side by side. */
#include "report/report.h"

#include "base/console.h"
#include "base/files.h"
#include "commands/commands.h"

#include <stdio.h>

/* An operand may also be an output folder, or the report folder in one. */
static const char *report_path(const char *operand)
{
    if (!path_is_folder(operand))
        return operand;
    const char *direct = kept_take(path_join(operand, "report.json"));
    return path_is_file(direct) ? direct : kept_take(path_join(operand, "report/report.json"));
}

static gboolean print(char *text)
{
    g_autofree char *owned = text;
    if (owned)
        fputs(owned, stdout);
    return owned != NULL;
}

static gboolean show_several(const Strings *operands, const char *format, GError **error)
{
    GPtrArray *reports = kept_list();
    guint unread = 0;
    FOR_EACH(const char *, operand, operands) {
        g_autoptr(GError) cause = NULL;
        const char *name = kept_take(g_filename_display_name(operand));
        const Report *report = report_read(report_path(operand), &cause);
        if (!report)
            note("error: %s", cause->message);
        else if (!fact_named(reports, name))
            g_ptr_array_add(reports, KEPT(NamedReport, name, report));
        unread += report == NULL;
    }
    if (unread < operands->len && !print(reports_as(reports, format ? format : "txt", error)))
        return FALSE;
    return unread == 0 ||
           fail(error, "%u of the %u reports could not be read", unread, operands->len);
}

gboolean command_report(Arguments *arguments, GError **error)
{
    const char *format = arguments_value(arguments, "format", NULL);
    if (arguments->operands->len > 1)
        return show_several(arguments->operands, format, error);
    g_autofree char *folder = path_join(arguments_value(arguments, "out", DEFAULT_OUT), "report");
    const gboolean is_own = arguments->operands->len == 0;
    const char *path = is_own ? kept_take(path_join(folder, "report.json"))
                              : report_path(arguments->operands->pdata[0]);
    const Report *report = report_read(path, error);
    if (!report || (is_own && !format && !report_render(report, folder, error)))
        return FALSE;
    return print(format ? report_as(report, format, error) : report_summary(report));
}
