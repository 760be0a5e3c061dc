/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections of the report of 'pktpgo migrate'. */
#include "report/sections.h"

enum {
    MOST_KEPT_IN_SUMMARY = 10
};

static guint count_calls(const Migration *migration, const char *outcome)
{
    guint count = 0;
    FOR_EACH(const CallFacts *, call, migration->calls)
        count += g_str_equal(call->outcome, outcome);
    return count;
}

const char *migration_in_words(const Migration *migration)
{
    const guint failing = count_calls(migration, CALL_FAILS);
    return kept_printf("Calls of rte_memcpy: %u. With memcpy, the same machine code: %u; free: %u; "
                       "costly: %u; %snot exercised: %u.",
                       migration->calls->len, count_calls(migration, CALL_SAME),
                       count_calls(migration, CALL_FREE), count_calls(migration, CALL_COSTS),
                       failing ? kept_printf("failing: %u; ", failing) : "",
                       count_calls(migration, CALL_UNEXERCISED));
}

static const char *ratio_in_words(Estimate estimate, const char *workload, const char *compiler)
{
    return kept_printf("%.3f (%.3f-%.3f) on %s with %s", estimate.ratio, estimate.low,
                       estimate.high, workload, compiler);
}

static const char *outcome_in_words(const CallFacts *call)
{
    const char *group = call->group > 1 ? kept_printf(", in a group of %u", call->group) : "";
    if (g_str_equal(call->outcome, CALL_SAME))
        return "the same machine code";
    if (g_str_equal(call->outcome, CALL_FREE))
        return kept_printf("free, within %.1f%%%s", 100 * call->bound, group);
    if (g_str_equal(call->outcome, CALL_COSTS))
        return kept_printf("costs %.1f%%%s: %s", -percent(call->estimate.ratio), group,
                           ratio_in_words(call->estimate, call->workload, call->compiler));
    if (g_str_equal(call->outcome, CALL_FAILS))
        return kept_printf("fails%s: %.*s", group, (int)strcspn(call->reason, "\n"), call->reason);
    return call->is_built ? "not exercised" : "not exercised, nor in the programs";
}

static void add_remedies(const Migration *migration, Document *document)
{
    FOR_EACH(const Remedy *, remedy, migration->remedies)
        document_add(document, BLOCK_ITEM,
                     "%s would %s the costly calls: %s, against rte_memcpy with a profile.",
                     g_str_equal(remedy->name, "guided") ? "A guided copy" : "A profile",
                     remedy->frees ? "free" : "not free",
                     ratio_in_words(remedy->estimate, remedy->workload, remedy->compiler));
    if (migration->remedies->len == 0 && count_calls(migration, CALL_COSTS) > 0)
        document_add(
            document, BLOCK_ITEM,
            "Whether a profile would free them is not known: that needs a training that works.");
}

void section_migration(const View *view, Document *document)
{
    const Migration *migration = view->report->migrate;
    if (!migration)
        return;
    guint kept_so_far = 0;
    document_add(document, BLOCK_PARAGRAPH, "%s", migration_in_words(migration));
    FOR_EACH(const CallFacts *, call, migration->calls)
        if (g_strv_contains(WORDS(CALL_COSTS, CALL_FAILS), call->outcome) &&
            kept_so_far++ < MOST_KEPT_IN_SUMMARY)
            document_add(document, BLOCK_ITEM, "%s:%u stays; memcpy %s.", call->file, call->line,
                         outcome_in_words(call));
    add_remedies(migration, document);
    document_add(document, BLOCK_PARAGRAPH, "%s",
                 migration->patches->len ? "The series, in the output folder, applies to the base, "
                                           "builds and passes its checks:"
                                         : "No call can be replaced, so there is no patch.");
    FOR_EACH(const char *, patch, migration->patches)
        document_add(document, BLOCK_ITEM, "%s", patch);
}

void section_calls(const View *view, Document *document)
{
    if (!view->report->migrate)
        return;
    document_add(document, BLOCK_HEADING, "Every call");
    Block *table = document_add_table(document, "lrl", WORDS("call", "runs", "with memcpy"));
    FOR_EACH(const CallFacts *, call, view->report->migrate->calls)
        table_start_row(
            table,
            WORDS(kept_printf("%s:%u%s", call->file, call->line, call->in_macro ? " (macro)" : ""),
                  kept_printf("%" G_GUINT64_FORMAT, call->runs), outcome_in_words(call)));
}
