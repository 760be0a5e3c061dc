/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/answer.h"

#include "measure/statistics.h"
#include "report/cells.h"
#include "report/study_words.h"

#include <math.h>

enum {
    MOST_CASES_NAMED = 8
};

static const char *const WORDING[] = {"not clearly different", "level", "faster", "slower"};
static const Verdict ORDER[] = {VERDICT_FASTER, VERDICT_SAME, VERDICT_UNCLEAR, VERDICT_SLOWER};

typedef struct {
    guint cases, by_verdict[VERDICT_SLOWER + 1];
} Tally;

static Verdict verdict_of(const json_t *row)
{
    Verdict verdict = VERDICT_SLOWER;
    while (verdict != VERDICT_UNCLEAR &&
           !g_str_equal(json_text(row, "verdict"), verdict_name(verdict)))
        verdict--;
    return verdict;
}

static double percent(const json_t *row)
{
    return row_percent(row, "ratio");
}

char *answer_relation(const json_t *row)
{
    if (verdict_of(row) == VERDICT_SAME)
        return g_strdup_printf("level (%+.1f%%) with", percent(row));
    if (verdict_of(row) == VERDICT_UNCLEAR)
        return g_strdup_printf("not clearly different (%+.1f%%) from", percent(row));
    return g_strdup_printf("%.1f%% %s than", fabs(percent(row)), json_text(row, "verdict"));
}

static char *effect_of(const json_t *row)
{
    static const char *const DOUBTS[] = {[VERDICT_UNCLEAR] = " (unclear)",
                                         [VERDICT_SAME] = " (a tie)",
                                         [VERDICT_FASTER] = "",
                                         [VERDICT_SLOWER] = ""};
    return g_strdup_printf("%+.1f%%%s", percent(row), DOUBTS[verdict_of(row)]);
}

static void count(Tally *tally, const json_t *row)
{
    tally->cases += row != NULL;
    tally->by_verdict[verdict_of(row)] += row != NULL;
}

static char *tally_in_words(const Tally *tally)
{
    g_autoptr(Strings) parts = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const guint cases = tally->by_verdict[ORDER[i]];
        if (cases == tally->cases)
            return cases == 1 ? g_strdup(WORDING[ORDER[i]])
                   : cases == 2
                       ? g_strdup_printf("%s in %s", WORDING[ORDER[i]],
                                         ORDER[i] == VERDICT_UNCLEAR ? "either case" : "both cases")
                       : g_strdup_printf("%s in all %u cases", WORDING[ORDER[i]], cases);
        if (cases > 0)
            strings_addf(parts, parts->len ? "%s in %u" : "%s in %u of %u cases", WORDING[ORDER[i]],
                         cases, tally->cases);
    }
    return strings_join(parts, ", ");
}

const char *answer_copy(const View *view)
{
    const Strings *copies = view->copies;
    return strings_contain(copies, "cc") ? "cc" : copies->len ? copies->pdata[copies->len - 1] : "";
}

typedef struct {
    const View *view;
    const char *copy, *routine;
    gboolean compares_copies;
    Tally against_baseline, against_tuned;
    Strings *sentences;
} Answer;

static void add_case(Answer *answer, const char *compiler, const char *workload)
{
    const View *view = answer->view;
    const json_t *tuned = view_tuned(view, compiler, answer->copy, workload);
    const json_t *whole = view_result(view, workload, tuned);
    const json_t *profile =
        view_result(view, workload, view_tuned(view, compiler, "rte", workload));
    const json_t *copy = view_comparison(view, workload, tuned, "copy");
    if (!whole)
        return;
    count(&answer->against_baseline, whole);
    count(&answer->against_tuned, copy);
    g_autofree char *relation = answer_relation(whole);
    g_autofree char *from_profile = effect_of(profile);
    g_autofree char *from_copy = effect_of(copy);
    if (answer->compares_copies && profile && copy)
        strings_addf(answer->sentences,
                     "%s, %s: %s with PGO is %s rte_memcpy. PGO gives %s, the copy %s.", compiler,
                     workload, answer->routine, relation, from_profile, from_copy);
    else
        strings_addf(answer->sentences, "%s, %s: the build with PGO is %s the baseline.", compiler,
                     workload, relation);
}

/* The workloads with that verdict, and for each its compilers unless it is all of them. */
static Strings *cases_with(const Answer *answer, Verdict verdict)
{
    const View *view = answer->view;
    Strings *cases = strings_new();
    FOR_EACH(const char *, workload, view->measured) {
        g_autoptr(Strings) names = strings_new();
        JSON_FOR_EACH(compiler, view_list(view, "compilers")) {
            const char *name = json_text(compiler, "name");
            const json_t *row =
                view_result(view, workload, view_tuned(view, name, answer->copy, workload));
            if (row && verdict_of(row) == verdict)
                strings_add(names, name);
        }
        g_autofree char *list = strings_join(names, ", ");
        if (names->len == json_array_size(view_list(view, "compilers")))
            strings_add(cases, workload);
        else if (names->len > 0)
            strings_addf(cases, "%s (%s)", workload, list);
    }
    return cases;
}

/* Where the verdicts differ and are few, it says which is whose. */
static char *against_baseline_in_words(const Answer *answer)
{
    g_autoptr(Strings) parts = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        g_autoptr(Strings) cases = cases_with(answer, ORDER[i]);
        g_autofree char *list = list_in_words(cases);
        if (cases->len > 0)
            strings_addf(parts, "%s on %s", WORDING[ORDER[i]], list);
    }
    return parts->len > 1 && answer->against_baseline.cases <= MOST_CASES_NAMED
               ? strings_join(parts, "; ")
               : tally_in_words(&answer->against_baseline);
}

static char *sum_up(const Answer *answer)
{
    if (answer->against_baseline.cases == 0)
        return g_strdup("Nothing was measured: the tuned build was made, but there is no benchmark "
                        "to show whether it is faster. 'pktpgo bench --bench COMMAND --metric "
                        "REGEX' measures it.");
    g_autofree char *whole = against_baseline_in_words(answer);
    if (answer->against_tuned.cases == 0)
        return g_strdup_printf("With PGO, the build is %s.", whole);
    g_autofree char *fair = tally_in_words(&answer->against_tuned);
    return g_strdup_printf(
        "Against rte_memcpy without a profile, %s with PGO is %s. When rte_memcpy "
        "gets a profile too, %s is %s.",
        answer->routine, whole, answer->routine, fair);
}

Strings *answer_from(const View *view)
{
    const char *copy = answer_copy(view);
    Answer answer = {.view = view,
                     .copy = copy,
                     .routine = copy_in_words(copy),
                     .compares_copies = *copy && !g_str_equal(copy, "rte"),
                     .sentences = strings_new()};
    const json_t *studies = view_list(view, "studies");
    JSON_FOR_EACH(study, studies)
        study_in_words(study, answer.sentences);
    if (studies && json_array_size(studies) == json_array_size(view_list(view, "workloads")))
        return answer.sentences;
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        JSON_FOR_EACH(workload, view_list(view, "workloads"))
            add_case(&answer, json_text(compiler, "name"), json_text(workload, "name"));
    g_ptr_array_insert(answer.sentences, 0, sum_up(&answer));
    return answer.sentences;
}
