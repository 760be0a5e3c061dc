/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/sections.h"

#include <math.h>

enum {
    MOST_CASES_NAMED = 8
};

static const char *const WORDING[] = {"not clearly different", "level", "faster", "slower"};
static const Verdict ORDER[] = {VERDICT_FASTER, VERDICT_SAME, VERDICT_UNCLEAR, VERDICT_SLOWER};

/* Such as "8.3% faster than" or "level (+0.4%) with". */
static const char *relation(Estimate estimate)
{
    const Verdict verdict = estimate.verdict;
    const double size = fabs(percent(estimate.ratio));
    if (verdict == VERDICT_FASTER || verdict == VERDICT_SLOWER)
        return kept_printf("%.*f%% %s than", size < 0.1 ? 2 : 1, size, WORDING[verdict]);
    return kept_printf("%s (%+.1f%%) %s", WORDING[verdict], percent(estimate.ratio),
                       verdict == VERDICT_SAME ? "with" : "from");
}

const char *answer_gain(Estimate gain)
{
    return kept_printf("%s its baseline over all workloads (%.3f-%.3f)", relation(gain), gain.low,
                       gain.high);
}

/* The workloads on which the build in bin/ has that verdict, with their figures. Of the unclear
 * ones, only those whose whole interval is a loss. */
static const char *delivered_on(const Report *report, Verdict verdict)
{
    g_autoptr(Strings) cases = strings_new();
    FOR_EACH(const Result *, row, report->winners) {
        const Estimate estimate = row->estimate;
        if (g_str_equal(row->scope, "all") && estimate.ratio && estimate.verdict == verdict &&
            (verdict != VERDICT_UNCLEAR || estimate.high < 1))
            strings_addf(cases, "%s (%.3f, %.3f-%.3f)", row->workload, estimate.ratio, estimate.low,
                         estimate.high);
    }
    return list_in_words(cases);
}

/* A sentence and a space, if the build in bin/ loses somewhere. */
static const char *trade_in_words(const Report *report)
{
    const char *slower = delivered_on(report, VERDICT_SLOWER);
    const char *doubtful = delivered_on(report, VERDICT_UNCLEAR);
    const char *faster = delivered_on(report, VERDICT_FASTER);
    if (!*slower && !*doubtful)
        return "";
    g_autoptr(Strings) parts = strings_new();
    if (*slower)
        strings_addf(parts, "it is slower on %s", slower);
    if (*doubtful)
        strings_addf(parts, "it may be slower on %s", doubtful);
    if (*faster)
        strings_addf(parts, "it is faster on %s", faster);
    return kept_printf("The build in bin/ %s one workload for another. Against its baseline, %s. ",
                       *slower ? "trades" : "may trade", joined(parts, "; "));
}

static const char *effect_of(Estimate estimate)
{
    static const char *const DOUBTS[] = {" (unclear)", " (a tie)", "", ""};
    return kept_printf("%+.1f%%%s", percent(estimate.ratio), DOUBTS[estimate.verdict]);
}

typedef struct {
    guint cases, by_verdict[VERDICT_SLOWER + 1];
} VerdictCounts;

static void count(VerdictCounts *counts, Estimate estimate)
{
    counts->cases += estimate.ratio != 0;
    counts->by_verdict[estimate.verdict] += estimate.ratio != 0;
}

static const char *counts_in_words(const VerdictCounts *counts)
{
    g_autoptr(Strings) parts = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const guint cases = counts->by_verdict[ORDER[i]];
        const char *words = WORDING[ORDER[i]];
        const char *both = ORDER[i] == VERDICT_UNCLEAR ? "either case" : "both cases";
        if (cases == counts->cases)
            return cases == 1   ? words
                   : cases == 2 ? kept_printf("%s in %s", words, both)
                                : kept_printf("%s in all %u cases", words, cases);
        if (cases > 0)
            strings_addf(parts, parts->len ? "%s in %u" : "%s in %u of %u cases", words, cases,
                         counts->cases);
    }
    return joined(parts, ", ");
}

static const char *case_in_words(const View *view, Gain gain)
{
    const char *copy = view->copy;
    if (gain.memcpy_with_pgo.ratio)
        return kept_printf("memcpy alone %s, with PGO %s, with PGO and tuned expansions %s",
                           effect_of(gain.memcpy_alone), effect_of(gain.memcpy_with_pgo),
                           effect_of(gain.whole));
    if (!*copy || g_str_equal(copy, view->base) || !gain.profile.ratio || !gain.copy.ratio)
        return kept_printf("the build with PGO is %s the baseline", relation(gain.whole));
    return kept_printf("%s with PGO is %s %s. PGO gives %s, the copy %s", copy_in_words(copy),
                       relation(gain.whole), copy_in_words(view->base), effect_of(gain.profile),
                       effect_of(gain.copy));
}

/* The workloads with that verdict, and for each its compilers unless it is all of them. */
static const char *cases_with(const View *view, Verdict verdict)
{
    g_autoptr(Strings) cases = strings_new();
    FOR_EACH(const char *, workload, view->measured) {
        g_autoptr(Strings) names = strings_new();
        FOR_EACH(const CompilerFacts *, compiler, view->report->compilers) {
            const Estimate whole = view_gain(view, workload, compiler->name).whole;
            if (whole.ratio && whole.verdict == verdict)
                strings_add(names, compiler->name);
        }
        if (names->len == view->report->compilers->len)
            strings_add(cases, workload);
        else if (names->len > 0)
            strings_addf(cases, "%s (%s)", workload, joined(names, ", "));
    }
    return list_in_words(cases);
}

/* Where the verdicts differ and are few, it says which is whose. */
static const char *verdicts_in_words(const View *view, const VerdictCounts *counts)
{
    g_autoptr(Strings) parts = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const char *cases = cases_with(view, ORDER[i]);
        if (*cases)
            strings_addf(parts, "%s on %s", WORDING[ORDER[i]], cases);
    }
    return parts->len > 1 && counts->cases <= MOST_CASES_NAMED ? joined(parts, "; ")
                                                               : counts_in_words(counts);
}

/* Over all cases, for each member of Gain that the first paragraph speaks of. */
typedef struct {
    VerdictCounts whole, copy, memcpy_alone, memcpy_with_pgo;
} Totals;

static const char *sum_up(const View *view, const Totals *totals)
{
    const VerdictCounts *whole = &totals->whole, *copy = &totals->copy;
    const char *base = copy_in_words(view->base);
    const char *routine = copy_in_words(view->copy);
    const Delivered *delivered = view->report->delivered;
    if (whole->cases == 0 && delivered && delivered->from_bundle)
        return kept_printf(
            "bin/ holds %s, which the bundle records as the winner of its own measurement. "
            "It was not measured again; 'pktpgo bench' does that.",
            delivered->variant);
    if (whole->cases == 0)
        return "Nothing was measured: the tuned build was made, but there is no benchmark to show "
               "whether it is faster. 'pktpgo bench --bench COMMAND --metric REGEX' measures it.";
    if (copy->cases == 0)
        return kept_printf("With PGO, the build is %s.", verdicts_in_words(view, whole));
    const char *fairly =
        kept_printf("When %s gets a profile too, %s is %s.", base, routine, counts_in_words(copy));
    if (totals->memcpy_with_pgo.cases > 0)
        return kept_printf("Against rte_memcpy without a profile, memcpy alone is %s. With PGO it "
                           "is %s. With PGO and tuned expansions it is %s. %s",
                           counts_in_words(&totals->memcpy_alone),
                           counts_in_words(&totals->memcpy_with_pgo),
                           verdicts_in_words(view, whole), fairly);
    return kept_printf("Against %s without a profile, %s with PGO is %s. %s", base, routine,
                       verdicts_in_words(view, whole), fairly);
}

/* A tie of the copy modes then says nothing about copying. */
static void add_same_code(const View *view, Strings *answer)
{
    FOR_EACH(const Result *, row, view->report->results) {
        const VariantFacts *variant = view_variant(view, row->variant);
        if (g_str_equal(row->same_code_as, row->baseline) && !*variant->profile)
            strings_add_new(answer,
                            kept_printf("%s: the copy mode %s gives the same code as %s%s.",
                                        variant->compiler, variant->copy, view->base,
                                        variant->is_hot_only ? " in the files that ran" : ""));
    }
}

static void answer_run(const View *view, Strings *answer)
{
    const Report *report = view->report;
    FOR_EACH(const StudyFacts *, study, report->studies)
        study_in_words(study, answer);
    if (report->studies->len > 0 && report->studies->len == report->workloads->len)
        return;
    Totals totals = {0};
    FOR_EACH(const CompilerFacts *, compiler, report->compilers)
        FOR_EACH(const WorkloadFacts *, workload, report->workloads) {
            const Gain gain = view_gain(view, workload->name, compiler->name);
            if (!gain.whole.ratio)
                continue;
            count(&totals.whole, gain.whole);
            count(&totals.copy, gain.copy);
            count(&totals.memcpy_alone, gain.memcpy_alone);
            count(&totals.memcpy_with_pgo, gain.memcpy_with_pgo);
            strings_addf(answer, "%s, %s: %s.", compiler->name, workload->name,
                         case_in_words(view, gain));
        }
    g_ptr_array_insert(answer, 0, g_strdup(sum_up(view, &totals)));
    add_same_code(view, answer);
}

/* A lone [benchmark] is not held out: it only has another command than the training. */
static gboolean is_held_out(const Report *report, const WorkloadFacts *workload)
{
    FOR_EACH(const WorkloadFacts *, other, report->workloads)
        if (other->trained && other->measured)
            return !workload->trained;
    return FALSE;
}

static void answer_tuning_won(const Report *report, Strings *answer)
{
    const NamedEstimate *first = report->tune->gain_on_first;
    strings_addf(answer, "The winner is %s. On fresh runs it is %s%s.", report->tune->winner,
                 answer_gain(report->tune->gain),
                 *delivered_on(report, VERDICT_SLOWER) ? "" : ", and significantly slower on none");
    if (first)
        strings_addf(
            answer, "Over all workloads: %s %s, the first compiler's baseline (%.3f-%.3f).",
            relation(first->estimate), first->name, first->estimate.low, first->estimate.high);
    FOR_EACH(const WorkloadFacts *, workload, report->workloads)
        FOR_EACH(const Result *, row, report->winners)
            if (g_str_equal(row->workload, workload->name))
                strings_addf(answer, "%s%s: %s %s.", row->workload,
                             is_held_out(report, workload) ? " (not trained on)" : "",
                             relation(row->estimate), row->baseline);
}

static void answer_tuning_lost(const View *view, Strings *answer)
{
    const Report *report = view->report;
    const Contender *best = report->tune->contender;
    strings_addf(answer, "Nothing won, so the baseline, %s, is delivered.",
                 report->delivered ? report->delivered->variant : "");
    if (view_rejection(view))
        return;
    if (best)
        strings_addf(answer, "The best candidate, %s, on fresh runs: %s.", best->variant,
                     best->reason);
    else
        strings_add(answer, "Every candidate failed; the warnings say why.");
}

/* Whoever reads only the first paragraph must not be surprised by what bin/ holds. */
static void add_caveats(const View *view, Strings *answer)
{
    const Rejection *rejection = view_rejection(view);
    const char *why =
        rejection
            ? kept_printf(
                  " bin/ holds the baseline, %s: on fresh runs the best candidate, %s, was %s.",
                  view->report->delivered->variant, rejection->variant, rejection->reason)
            : "";
    g_autofree char *first = answer->pdata[0];
    answer->pdata[0] = g_strconcat(trade_in_words(view->report), first, why, NULL);
}

Strings *answer_from(const View *view)
{
    Strings *answer = kept(strings_new());
    if (view->report->migrate)
        strings_add(answer, migration_in_words(view->report->migrate));
    if (view->report->compare) {
        strings_add(answer, revisions_in_words(view));
        return answer;
    }
    if (!view->report->tune)
        answer_run(view, answer);
    else if (*view->report->tune->winner)
        answer_tuning_won(view->report, answer);
    else
        answer_tuning_lost(view, answer);
    add_caveats(view, answer);
    return answer;
}
