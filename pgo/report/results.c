/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections that hold what was measured. */
#include "report/sections.h"

void section_title(const View *view, Document *document)
{
    document_add(document, BLOCK_TITLE, "pktpgo: %s", view->report->project->name);
}

void section_answer(const View *view, Document *document)
{
    section_title(view, document);
    FOR_EACH(const char *, sentence, view->report->answer) {
        document_add(document, sentence_index ? BLOCK_ITEM : BLOCK_PARAGRAPH, "%s", sentence);
        if (sentence_index == 0 && !view->report->tune)
            overview_add(view, document);
    }
}

typedef struct {
    const char *copy;
    gboolean has_profile;
} Way;

static void add_ways(const View *view, const GPtrArray *ways, Document *document)
{
    Block *table = document_add_table(document, "ll", WORDS("workload", "compiler"));
    FOR_EACH(const Way *, way, ways)
        table_add_column(table, kept_printf("%s%s", way->copy, way->has_profile ? "+PGO" : ""));
    FOR_EACH(const WorkloadFacts *, workload, view->report->workloads)
        FOR_EACH(const CompilerFacts *, compiler, view->report->compilers) {
            const char *name = compiler->name;
            if (!view_result(view, workload->name, view_id(view, name, view->base, ""))
                     ->estimate.ratio)
                continue;
            table_start_row(table, WORDS(workload->name, name));
            FOR_EACH(const Way *, way, ways) {
                const char *id = way->has_profile ? view_general(view, name, way->copy)
                                                  : view_id(view, name, way->copy, "");
                table_add_ratio(table, view_result(view, workload->name, id)->estimate);
            }
        }
}

/* Where it is all there, the way from plain memcpy to tuned memcpy has a table of its own. */
void section_four_ways(const View *view, Document *document)
{
    if (view->copies->len < 2 || view->report->tune || view->report->results->len == 0)
        return;
    const gboolean is_guided = strings_contain(view->copies, "guided");
    const gboolean splits =
        is_guided && strings_contain(view->copies, "cc") && g_str_equal(view->base, "rte");
    GPtrArray *first = kept_list(), *others = splits ? kept_list() : first;
    FOR_EACH(const char *, copy, view->copies) {
        const gboolean is_plain = g_str_equal(copy, "cc");
        if (!g_str_equal(copy, view->base))
            g_ptr_array_add(is_plain ? first : others, KEPT(Way, copy, FALSE));
        g_ptr_array_add(is_plain || g_str_equal(copy, "guided") ? first : others,
                        KEPT(Way, copy, TRUE));
    }
    document_add(document, BLOCK_HEADING, "Against %s without a profile",
                 copy_in_words(view->base));
    add_ways(view, first, document);
    document_add(document, BLOCK_PARAGRAPH,
                 "cc is plain memcpy%s. + is faster, - slower, = within 2%%, ? unclear. PGO is "
                 "with the profile that ships, which is trained on all workloads.%s",
                 is_guided ? ", and guided is memcpy with tuned expansions" : "",
                 splits ? " The other builds:" : "");
    if (splits)
        add_ways(view, others, document);
}

static const char *remark_on(const Result *row)
{
    if (*row->same_code_as)
        return "the same code";
    return g_str_equal(row->variant, row->baseline) ? "baseline"
                                                    : verdict_name(row->estimate.verdict);
}

static void add_winners(const GPtrArray *rows, Document *document)
{
    Block *table = document_add_table(
        document, "llrrl", WORDS("workload", "variant", "ratio", "95% interval", "verdict"));
    FOR_EACH(const Result *, row, rows)
        table_add_estimate_row(table, WORDS(row->workload, row->variant), row->estimate,
                               remark_on(row));
    document_drop_if_no_rows(document, document->len - 1);
}

static const char *delivery_in_words(const View *view)
{
    const Delivered *delivered = view->report->delivered;
    const Rejection *rejection = view_rejection(view);
    if (rejection)
        return kept_printf(", the baseline: on fresh runs %s was %s", rejection->variant,
                           rejection->reason);
    if (delivered->gain.ratio)
        return kept_printf(", which %s %s", delivered->from_bundle ? "the bundle records as" : "is",
                           answer_gain(delivered->gain));
    return *view_variant(view, delivered->variant)->profile
               ? ""
               : ", which has no profile: no tuned build was better";
}

void section_delivered(const View *view, Document *document)
{
    const Delivered *delivered = view->report->delivered;
    if (!delivered)
        return;
    GPtrArray *scopes = kept_list();
    FOR_EACH(Result *, row, view->report->winners)
        g_ptr_array_add(items_under(scopes, row->scope), row);
    const GPtrArray *overall = items_under(scopes, "all"), *own = items_under(scopes, "workload");
    document_add(document, BLOCK_HEADING, "Delivered");
    document_add(document, BLOCK_PARAGRAPH, "bin/ holds %s%s.%s", delivered->variant,
                 delivery_in_words(view),
                 overall->len
                     ? " Against its baseline, on runs that played no part in choosing it, so the "
                       "figures can differ from others here:"
                     : "");
    add_winners(overall, document);
    if (delivered->workloads->len < 2)
        return;
    document_add(document, BLOCK_PARAGRAPH,
                 "bin/WORKLOAD/ holds the build that did best on that workload alone, %s%s",
                 view->report->method
                     ? "or the baseline if that build did not hold up on fresh runs"
                     : "which need not be a gain",
                 own->len ? ":" : ".");
    add_winners(own, document);
    FOR_EACH(const Rejection *, rejection, delivered->rejected)
        if (g_str_equal(rejection->scope, "workload"))
            document_add(document, BLOCK_ITEM, "%s gets the baseline: on fresh runs %s was %s.",
                         rejection->workload, rejection->variant, rejection->reason);
}

void section_peers(const View *view, Document *document)
{
    if (view->report->peers->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "The delivered build against its peers");
    Block *table = document_add_table(
        document, "llrrrr", WORDS("workload", "peer", "ours", "theirs", "ratio", "95% interval"));
    g_autoptr(Strings) notes = strings_new();
    FOR_EACH(const PeerResult *, row, view->report->peers) {
        table_add_estimate_row(table,
                               WORDS(row->workload, row->peer, value_in_words(row->value),
                                     value_in_words(row->peer_value)),
                               row->estimate, NULL);
        if (*row->note)
            strings_add_new(notes, kept_printf("%s%s%s: %s", row->peer, *row->unit ? ", in " : "",
                                               row->unit, row->note));
    }
    FOR_EACH(const char *, note, notes)
        document_add(document, BLOCK_ITEM, "%s", note);
}

static Block *start_workload(const WorkloadFacts *workload, const Result *any, Document *document)
{
    document_add(document, BLOCK_HEADING, "Every variant on %s", workload->name);
    document_add(document, BLOCK_PARAGRAPH,
                 "%s%s%u launches; a %s figure is better, and so is a ratio above 1.",
                 workload->description, *workload->description ? ". " : "", any->launches,
                 g_str_equal(workload->better, "lower") ? "lower" : "higher");
    if (*any->note)
        document_add(document, BLOCK_PARAGRAPH, "Its program says: %s", any->note);
    const char *unit = *workload->unit ? workload->unit : "figure";
    return document_add_table(document, "lrrrl",
                              WORDS("variant", unit, "ratio", "95% interval", "verdict"));
}

static void add_workload(const View *view, const WorkloadFacts *workload, Document *document)
{
    Block *table = NULL;
    FOR_EACH(const VariantFacts *, variant, view->report->variants) {
        const Result *row = view_result(view, workload->name, variant->id);
        if (!*row->variant || (view->report->compare && row->launches == 0))
            continue;
        table = table ? table : start_workload(workload, row, document);
        table_add_estimate_row(table, WORDS(row->variant, value_in_words(row->value)),
                               g_str_equal(row->variant, row->baseline) ? (Estimate){0}
                                                                        : row->estimate,
                               remark_on(row));
    }
    FOR_EACH(const Comparison *, row, view->report->controls)
        if (table && g_str_equal(row->workload, workload->name))
            table_add_estimate_row(table, WORDS(kept_printf("%s again", row->variant), ""),
                                   row->estimate, "control");
    FOR_EACH(const Result *, row, view->report->results)
        if (table && *row->same_code_as && g_str_equal(row->workload, workload->name))
            document_add(document, BLOCK_ITEM, "%s is the same code as %s, and was not raced.",
                         row->variant, row->same_code_as);
}

void section_results(const View *view, Document *document)
{
    FOR_EACH(const WorkloadFacts *, workload, view->report->workloads)
        add_workload(view, workload, document);
}
