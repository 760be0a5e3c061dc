/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections of a report that compares revisions or commands. */
#include "report/sections.h"

enum {
    LEGEND_WIDTH = 70,
    SHORT_COMMIT = 12
};

/* A row of the table. In a range, a commit is set against the one before. */
typedef struct {
    const VariantFacts *variant;
    const char *workload, *against;
    double before, value;
    Estimate estimate;
    gboolean has_same_code, is_total;
} Row;

static const char *runner_of(const Result *result)
{
    return *result->same_code_as ? result->same_code_as : result->variant;
}

static Row *row_of(const View *view, const Result *own, const char *against, Estimate estimate)
{
    const Result *other = view_result(view, own->workload, against);
    return KEPT(Row, view_variant(view, own->variant), own->workload,
                view_variant(view, against)->source, other->value, own->value, estimate,
                .has_same_code = *other->variant && g_str_equal(runner_of(own), runner_of(other)));
}

static gboolean is_a_parent(const Comparing *comparing, const char *name)
{
    FOR_EACH(const Revision *, revision, comparing->revisions)
        if (g_str_equal(revision->parent, name))
            return TRUE;
    return FALSE;
}

/* The end of a range is set against the base too. */
static GPtrArray *rows_of(const View *view)
{
    GPtrArray *rows = kept_list();
    FOR_EACH(const Result *, result, view->report->results) {
        const Comparison *step = view_comparison(view, result->workload, result->variant, "commit");
        if (g_str_equal(result->variant, result->baseline))
            continue;
        if (*step->against)
            g_ptr_array_add(rows, row_of(view, result, step->against, step->estimate));
        Row *whole = row_of(view, result, result->baseline, result->estimate);
        whole->is_total = *step->against != '\0';
        if (!whole->is_total || !is_a_parent(view->report->compare, whole->variant->source))
            g_ptr_array_add(rows, whole);
    }
    return rows;
}

static const char *build_of(const VariantFacts *variant)
{
    return kept_printf("%s%s%s%s", variant->compiler, *variant->copy ? "." : "", variant->copy,
                       *variant->profile ? "+PGO" : "");
}

static gboolean has_several_builds(const Report *report)
{
    return report->variants->len > report->compare->revisions->len;
}

static gboolean was_raced(const Report *report)
{
    return report->results->len > 0 && ((const Result *)report->results->pdata[0])->launches > 0;
}

static const char *describe_row(const Report *report, const Row *row)
{
    const gboolean is_loss = row->estimate.verdict == VERDICT_SLOWER;
    return kept_printf(
        "%s is %.1f%% %s than %s%s%s", row->variant->source,
        (is_loss ? -1 : 1) * percent(row->estimate.ratio), verdict_name(row->estimate.verdict),
        row->against, report->workloads->len > 1 ? kept_printf(" on %s", row->workload) : "",
        has_several_builds(report) ? kept_printf(" with %s", build_of(row->variant)) : "");
}

const char *revisions_in_words(const View *view)
{
    const Report *report = view->report;
    const GPtrArray *rows = rows_of(view);
    if (rows->len == 0)
        return "Nothing was raced.";
    if (!was_raced(report))
        return report->compare->is_identical
                   ? "No change: the programs are byte-identical, so nothing was raced."
                   : "No change: the programs have the same code and data, and differ only in "
                     "debug information, so nothing was raced.";
    const Row *worst = NULL, *best = NULL;
    FOR_EACH(const Row *, row, rows) {
        const Estimate own = row->estimate;
        if (own.verdict == VERDICT_SLOWER && (!worst || own.ratio < worst->estimate.ratio))
            worst = row;
        if (own.verdict == VERDICT_FASTER && (!best || own.ratio > best->estimate.ratio))
            best = row;
    }
    if (!worst && !best)
        return "No change in speed was shown.";
    return kept_printf("%s%s%s.", worst ? describe_row(report, worst) : "",
                       worst && best ? "; " : "", best ? describe_row(report, best) : "");
}

static const char *legend_of(const Revision *revision)
{
    const gboolean has_commit = *revision->commit && !revision->is_private;
    const gboolean is_spelt_so = has_commit && g_str_has_prefix(revision->commit, revision->spelt);
    if (!has_commit)
        return kept_printf("%s: %s", revision->name, revision->spelt);
    const char *whole =
        kept_printf("%s: %s%s%.*s %s", revision->name, is_spelt_so ? "" : revision->spelt,
                    is_spelt_so ? "" : ", ", SHORT_COMMIT, revision->commit, revision->subject);
    return g_utf8_strlen(whole, -1) <= LEGEND_WIDTH
               ? whole
               : kept_printf("%s...", kept_take(g_utf8_substring(whole, 0, LEGEND_WIDTH - 3)));
}

static void add_legend(const Report *report, Document *document)
{
    g_autoptr(Strings) compilers = strings_new();
    FOR_EACH(const Revision *, revision, report->compare->revisions)
        if (!g_str_equal(revision->name, revision->spelt))
            document_add(document, BLOCK_ITEM, "%s", legend_of(revision));
    FOR_EACH(const VariantFacts *, variant, report->variants)
        if (*variant->dropped)
            document_add(document, BLOCK_ITEM, "%s is left out: %.*s", variant->id,
                         (int)strcspn(variant->dropped, "\n"), variant->dropped);
    FOR_EACH(const CompilerFacts *, compiler, report->compilers)
        strings_addf(compilers, "%s %s", compiler->name, compiler->version);
    document_add(document, BLOCK_ITEM, "CPU: %s, %u cores", report->machine->cpu,
                 report->machine->cores);
    if (compilers->len > 0)
        document_add(document, BLOCK_ITEM, "compiler: %s, %s", joined(compilers, ", "),
                     report->profiles->len ? "without and with a profile" : "no profile");
}

static void add_row(const Report *report, const Row *row, Block *table)
{
    g_autoptr(Strings) cells = strings_new();
    if (report->compare->revisions->len > 2)
        strings_add(cells, row->is_total ? "in all" : row->variant->source);
    strings_addf(cells, "%s%s%s", row->workload, has_several_builds(report) ? " " : "",
                 has_several_builds(report) ? build_of(row->variant) : "");
    strings_add(cells, value_in_words(row->before));
    strings_add(cells, value_in_words(row->value));
    table_add_estimate_row(table, strings_vector(cells), row->estimate,
                           row->has_same_code ? "same code" : verdict_name(row->estimate.verdict));
}

static const char *units_in_words(const Report *report)
{
    g_autoptr(Strings) units = strings_new();
    FOR_EACH(const Result *, row, report->results)
        if (*row->unit)
            strings_add_new(units, row->unit);
    return units->len ? kept_printf("Figures are in %s. ", list_in_words(units)) : "";
}

static void add_method(const Report *report, Document *document)
{
    g_autoptr(Strings) least = strings_new();
    double low = G_MAXDOUBLE, high = 0;
    FOR_EACH(const NamedFigure *, seen, report->compare->least_seen)
        strings_addf(least, "%.1f%%%s%s", 100 * seen->figure,
                     report->workloads->len > 1 ? " on " : "",
                     report->workloads->len > 1 ? seen->name : "");
    FOR_EACH(const Comparison *, control, report->controls) {
        low = MIN(low, control->estimate.ratio);
        high = MAX(high, control->estimate.ratio);
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "%sMeasured by pktpgo in %u interleaved launches; a ratio above 1 is faster. The "
                 "base against itself gave %.3f%s. The smallest change that this run could have "
                 "seen: %s.",
                 units_in_words(report), ((const Result *)report->results->pdata[0])->launches,
                 MIN(low, high), high > low ? kept_printf(" to %.3f", high) : "",
                 joined(least, ", "));
}

void section_figures(const View *view, Document *document)
{
    const Report *report = view->report;
    const GPtrArray *rows = rows_of(view);
    const gboolean has_several = report->compare->revisions->len > 2;
    document_add(document, BLOCK_PARAGRAPH, "%s", revisions_in_words(view));
    add_legend(report, document);
    if (!was_raced(report))
        return;
    const char *const *header =
        WORDS("of", "workload", "before", "after", "ratio", "95% interval", "verdict");
    Block *table =
        document_add_table(document, has_several ? "llrrrrl" : "lrrrrl", header + !has_several);
    FOR_EACH(const Row *, row, rows)
        add_row(report, row, table);
    add_method(report, document);
}

void section_differences(const View *view, Document *document)
{
    const Comparing *comparing = view->report->compare;
    if (!comparing->functions)
        return;
    document_add(document, BLOCK_HEADING, "What changed in the code");
    document_add(document, BLOCK_PARAGRAPH, "%s",
                 !comparing->knows_hot ? "perf did not say which functions are hot, so these are "
                                         "the ones whose size changed most."
                 : comparing->functions->len
                     ? "These functions changed, and take 1% of the time or more."
                     : "No function changed that takes 1% of the time or more.");
    const char *shown = "";
    FOR_EACH(const FunctionChange *, row, comparing->functions) {
        if (!g_str_equal(shown, row->variant))
            document_add(document, BLOCK_SUBHEADING, "%s against %s", row->variant, row->against);
        shown = row->variant;
        document_add(document, BLOCK_ITEM,
                     "%s in %s%s: %" G_GUINT64_FORMAT " bytes, from %" G_GUINT64_FORMAT "%s%s%s%s.",
                     row->function, row->program,
                     row->share > 0 ? kept_printf(", %.0f%% of the time", 100 * row->share) : "",
                     row->bytes, row->bytes_before, *row->inlining ? "; " : "", row->inlining,
                     *row->copying ? "; " : "", row->copying);
    }
}
