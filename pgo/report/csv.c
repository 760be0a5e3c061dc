/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/report.h"

#define RATIO_COLUMNS "kind,workload,variant,against,value,unit,ratio,low,high,verdict\r\n"

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static const char *cell(const char *text)
{
    const char first = text[strspn(text, " ")];
    const gboolean is_formula = first && strchr("=+-@\t\r\n", first);
    if (!is_formula && !strpbrk(text, ",;\"\t\r\n"))
        return text;
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    return kept_printf("\"%s%s\"", is_formula ? "'" : "", quoted->str);
}

/* A row's texts are its kind, workload, variant, rival and unit. value may be NULL. */
static void add_ratio(GString *out, const char *prefix, const char *const *texts,
                      const double *value, Estimate estimate)
{
    g_string_append_printf(
        out, "%s%s,%s,%s,%s,%s,%s,%.10g,%.10g,%.10g,%s\r\n", prefix, cell(texts[0]), cell(texts[1]),
        cell(texts[2]), cell(texts[3]), value ? kept_printf("%.10g", *value) : "", cell(texts[4]),
        estimate.ratio, estimate.low, estimate.high, verdict_name(estimate.verdict));
}

static GString *add_ratios(GString *out, const char *prefix, const Report *report)
{
    FOR_EACH(const Result *, row, report->results)
        add_ratio(out, prefix,
                  WORDS("result", row->workload, row->variant, row->baseline, row->unit),
                  &row->value, row->estimate);
    FOR_EACH(const Comparison *, row, report->comparisons)
        add_ratio(out, prefix, WORDS(row->effect, row->workload, row->variant, row->against, ""),
                  NULL, row->estimate);
    FOR_EACH(const Comparison *, row, report->controls)
        add_ratio(out, prefix, WORDS("control", row->workload, row->variant, row->variant, ""),
                  NULL, row->estimate);
    FOR_EACH(const Result *, row, report->winners)
        add_ratio(out, prefix,
                  WORDS("winner", row->workload, row->variant, row->baseline, row->unit),
                  &row->value, row->estimate);
    FOR_EACH(const PeerResult *, row, report->peers)
        add_ratio(out, prefix, WORDS("peer", row->workload, row->variant, row->peer, row->unit),
                  &row->value, row->estimate);
    return out;
}

char *csv_of_ratios(const Report *report)
{
    return g_string_free(add_ratios(g_string_new(RATIO_COLUMNS), "", report), FALSE);
}

char *csv_of_reports(const GPtrArray *reports)
{
    GString *out = g_string_new("report," RATIO_COLUMNS);
    FOR_EACH(const NamedReport *, each, reports)
        add_ratios(out, kept_printf("%s,", cell(each->name)), each->report);
    return g_string_free(out, FALSE);
}

char *csv_of_sites(const Report *report)
{
    GString *out = g_string_new("file,line,function,routine,cost_share,source_alignment,"
                                "destination_alignment,size,calls\r\n");
    for (guint i = 0; report->sites && i < report->sites->len; i++) {
        const Site *site = report->sites->pdata[i];
        const char *shared = kept_printf(
            "%s,%u,%s,%s,%.10g,%u,%u", cell(site->file), site->line, cell(site->function),
            cell(site->routine), site->cost_share, histogram_alignment(site->source_offsets),
            histogram_alignment(site->destination_offsets));
        FOR_EACH(const Bucket *, size, site->sizes)
            g_string_append_printf(out, "%s,%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT "\r\n",
                                   shared, size->value, size->count);
    }
    return g_string_free(out, FALSE);
}

char *csv_of_code(const Report *report)
{
    GString *out = g_string_new("variant,program,function,hot,cold\r\n");
    FOR_EACH(const CodeSize *, row, report->code)
        g_string_append_printf(out, "%s,%s,%s,%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT "\r\n",
                               cell(row->variant), cell(row->program), cell(row->function),
                               row->hot, row->cold);
    return g_string_free(out, FALSE);
}

static void add_figure(GString *out, const PerfFacts *run, const char *kind, const char *name,
                       double value, const char *per)
{
    g_string_append_printf(out, "%s,%s,%s,%s,%.10g,%s\r\n", cell(run->workload), cell(run->variant),
                           kind, cell(name), value, cell(per));
}

char *csv_of_perf(const Report *report)
{
    GString *out = g_string_new("workload,variant,kind,name,value,per\r\n");
    FOR_EACH(const PerfFacts *, run, report->perf) {
        if (run->counters)
            FOR_EACH(const NamedFigure *, event, run->counters->events)
                add_figure(out, run, "counters", event->name, event->figure, run->counters->per);
        if (run->simulated)
            FOR_EACH(const NamedFigure *, event, run->simulated->events)
                add_figure(out, run, "simulated", event->name, event->figure, run->simulated->per);
        if (!run->time)
            continue;
        FOR_EACH(const FunctionShare *, function, run->time->functions)
            add_figure(out, run, "function_share", function->name, function->share, "");
        FOR_EACH(const NamedFigure *, site, run->time->sites)
            add_figure(out, run, "site_share", site->name, site->figure, "");
    }
    return g_string_free(out, FALSE);
}
