/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/summary.h"

#include <string.h>

static const char *const MARKS[] = {[OUTCOME_UNTESTED] = "?",
                                    [OUTCOME_SHOWS] = "yes",
                                    [OUTCOME_ABSENT] = "no",
                                    [OUTCOME_NOT_ASKED] = "-"};

/* A table for each run of compilers of one family, and of at most so many, fits 72 columns. */
enum {
    MOST_COLUMNS = 4,
    COMMAND_WIDTH = 66
};

static guint group_end(const UpstreamRecord *record, guint first)
{
    const CompilerRecord *const *compilers = (const void *)record->compilers->pdata;
    guint end = first + 1;
    while (end < MIN(record->compilers->len, first + MOST_COLUMNS) &&
           compilers[end]->family == compilers[first]->family)
        end++;
    return end;
}

static gboolean was_asked(const ProbeRecord *probe, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (((const ResultRecord *)probe->results->pdata[i])->outcome != OUTCOME_NOT_ASKED)
            return TRUE;
    return FALSE;
}

static void add_group(Document *summary, const UpstreamRecord *record, guint first, guint end)
{
    g_autoptr(Strings) header = strings_new();
    strings_add(header, "behaviour");
    for (guint i = first; i < end; i++)
        strings_add(header, ((const CompilerRecord *)record->compilers->pdata[i])->name);
    g_autofree char *alignment = g_strnfill(header->len, 'l');
    Block *table = document_add_table(summary, alignment, strings_vector(header));
    FOR_EACH(const ProbeRecord *, probe, record->probes) {
        if (!was_asked(probe, first, end))
            continue;
        Strings *row = table_add_row(table);
        strings_add(row, probe->name);
        for (guint i = first; i < end; i++)
            strings_add(row, MARKS[((const ResultRecord *)probe->results->pdata[i])->outcome]);
    }
    if (table->rows->len == 1)
        g_ptr_array_remove(summary, table);
}

static void add_untested(Document *summary, const UpstreamRecord *record)
{
    FOR_EACH(const CompilerRecord *, compiler, record->compilers) {
        if (compiler->problem) {
            document_add(summary, BLOCK_ITEM, "%s: could not test: %s", compiler->name,
                         compiler->problem);
            continue;
        }
        FOR_EACH(const ProbeRecord *, probe, record->probes) {
            const ResultRecord *result = probe->results->pdata[compiler_index];
            if (result->outcome == OUTCOME_UNTESTED)
                document_add(summary, BLOCK_ITEM, "%s, %s: could not test: %s", compiler->name,
                             probe->name, result->detail);
        }
    }
}

static void add_versions(Document *summary, const UpstreamRecord *record)
{
    document_add(summary, BLOCK_HEADING, "Which version shows what");
    for (guint first = 0; first < record->compilers->len; first = group_end(record, first))
        add_group(summary, record, first, group_end(record, first));
    add_untested(summary, record);
    document_add(summary, BLOCK_HEADING, "The behaviours");
    FOR_EACH(const ProbeRecord *, probe, record->probes)
        if (was_asked(probe, 0, record->compilers->len))
            document_add(summary, BLOCK_ITEM, "%s%s: %s.", probe->name,
                         probe->request ? " (a request)" : "", probe->title);
}

static void add_findings(Document *summary, const UpstreamRecord *record)
{
    if (record->findings->len == 0)
        return;
    document_add(summary, BLOCK_HEADING, "Findings and their cost");
    document_add(summary, BLOCK_PARAGRAPH,
                 "Each is a folder. The cost is the time of the actual code over that of the "
                 "expected code, with its 95%% interval, on %s.",
                 record->cpu);
    Block *table = document_add_table(summary, "lll", WORDS("finding", "found with", "cost"));
    FOR_EACH(const FindingRecord *, finding, record->findings)
        strings_add_all(table_add_row(table),
                        WORDS(finding->name, finding->compiler, finding->cost_text));
}

/* Broken by hand, since a mailer's line breaks would split the command. */
static char *command_for(const UpstreamRecord *record)
{
    GString *command = g_string_new("pktpgo upstream");
    FOR_EACH(const CompilerRecord *, compiler, record->compilers) {
        g_autoptr(Strings) words = strings_new();
        strings_add_all(words, WORDS("--cc", compiler->command));
        g_autofree char *option = strings_to_command(words);
        const char *line = strrchr(command->str, '\n');
        const gboolean fits = strlen(line ? line : command->str) + strlen(option) < COMMAND_WIDTH;
        g_string_append_printf(command, "%s%s", fits ? " " : " \\\n    ", option);
    }
    return g_string_free(command, FALSE);
}

static gboolean has_sites(const UpstreamRecord *record)
{
    FOR_EACH(const ProbeRecord *, probe, record->probes)
        if (probe->from_site)
            return TRUE;
    return FALSE;
}

static void add_method(Document *summary, const UpstreamRecord *record)
{
    document_add(summary, BLOCK_HEADING, "Method");
    document_add(summary, BLOCK_PARAGRAPH,
                 "Each probe is a short C file that trains itself. Its repro.sh runs the compiler "
                 "and reads the assembly; no result comes from a version number. A control build "
                 "must give the expected code, or the result is \"?\" (could not test).");
    document_add(summary, BLOCK_PARAGRAPH,
                 "For a cost, the actual and the expected code run in turns on one core, in %d "
                 "random code layouts, with sizes in another order than in training. These are "
                 "microbenchmarks of one copy between cached buffers: a whole application gains "
                 "far less, and may gain nothing.",
                 COST_LAYOUTS);
    if (has_sites(record))
        document_add(
            summary, BLOCK_PARAGRAPH,
            "A name that starts with \"site\" has the sizes and CPU flags of a hot copy in "
            "a real program. Those need that program's run in the output folder.");
    g_autofree char *command = command_for(record);
    document_add(summary, BLOCK_PARAGRAPH, "To repeat it, with pktpgo %s:", record->pktpgo);
    document_add(summary, BLOCK_CODE, "%s", command);
    if (strstr(command, "$PREFIX"))
        document_add(summary, BLOCK_PARAGRAPH,
                     "For $PREFIX, put where that compiler is installed.");
}

Document *summary_document(const UpstreamRecord *record)
{
    Document *summary = document_new();
    document_add(summary, BLOCK_TITLE, "What GCC and Clang do with a profiled memcpy");
    document_add(
        summary, BLOCK_PARAGRAPH,
        "Whether plain memcpy can replace a hand-written copy such as rte_memcpy depends on what "
        "the compiler makes of a size profile. A yes below is a place where it falls short. The "
        "findings are generated drafts, for a person to check and file. Nothing has been "
        "sent anywhere.");
    add_versions(summary, record);
    add_findings(summary, record);
    add_method(summary, record);
    return summary;
}
