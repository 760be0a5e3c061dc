/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/summary.h"

#include "base/installation.h"
#include "commands/upstream/finding.h"

#include <string.h>

static json_t *shareable(const ProbedCompiler *probed, const char *text)
{
    g_autofree char *clean = text ? probed_without_paths(probed, text) : NULL;
    return json_from_text(clean);
}

static json_t *probed_to_json(const ProbedCompiler *probed)
{
    return json_pack("{so so so so}", "name", shareable(probed, probed->name), "command",
                     shareable(probed, probed->command), "banner",
                     json_from_text(probed->compiler ? probed->compiler->banner : NULL), "problem",
                     shareable(probed, probed->problem));
}

static json_t *question_to_json(const Question *question)
{
    json_t *results = json_array();
    FOR_EACH(const ProbeResult *, result, question->results)
        json_array_append_new(results, json_pack("{so ss so}", "compiler",
                                                 shareable(result->probed, result->probed->name),
                                                 "result", outcome_name(result->outcome), "detail",
                                                 shareable(result->probed, result->reason)));
    g_autofree char *title = question_words(question, question->probe->title);
    return json_pack("{ss ss sb so}", "name", question->name, "title", title, "request",
                     question->probe->kind == PROBE_REQUEST, "answers", results);
}

static json_t *finding_to_json(const Finding *finding)
{
    const ProbeResult *result = finding->result;
    g_autofree char *brief = cost_brief(&finding->cost);
    return json_pack("{ss ss so so ss}", "name", finding->name, "probe", result->question->name,
                     "compiler", shareable(result->probed, result->probed->name), "cost",
                     cost_to_json(&finding->cost), "cost_text", brief);
}

json_t *summary_record(const GPtrArray *probed_compilers, const GPtrArray *questions,
                       const GPtrArray *findings, const char *cpu)
{
    json_t *compilers = json_array(), *probes = json_array(), *found = json_array();
    FOR_EACH(const ProbedCompiler *, probed, probed_compilers)
        json_array_append_new(compilers, probed_to_json(probed));
    FOR_EACH(const Question *, question, questions)
        json_array_append_new(probes, question_to_json(question));
    FOR_EACH(const Finding *, finding, findings)
        json_array_append_new(found, finding_to_json(finding));
    return json_pack("{si ss so so so so}", "format", 1, "pktpgo", installation_version(), "cpu",
                     json_from_text(cpu), "compilers", compilers, "probes", probes, "findings",
                     found);
}

static const char *mark_for(const char *result)
{
    static const char *const MARKS[] = {
        [OUTCOME_UNTESTED] = "?", [OUTCOME_SHOWS] = "yes", [OUTCOME_ABSENT] = "no"};
    for (Outcome outcome = 0; outcome < OUTCOME_NOT_ASKED; outcome++)
        if (g_str_equal(result, outcome_name(outcome)))
            return MARKS[outcome];
    return "-";
}

/* A table for each run of compilers of one family, and of at most so many, fits 72 columns. */
enum {
    MOST_COLUMNS = 4,
    COMMAND_WIDTH = 66
};

static size_t group_end(const json_t *compilers, size_t first)
{
    const char *name = json_text(json_array_get(compilers, first), "name");
    size_t end = first + 1;
    while (end < MIN(json_array_size(compilers), first + MOST_COLUMNS) &&
           strncmp(name, json_text(json_array_get(compilers, end), "name"), 3) == 0)
        end++;
    return end;
}

static void add_group(Document *summary, const json_t *record, size_t first, size_t end)
{
    g_autoptr(Strings) header = strings_new();
    strings_add(header, "behaviour");
    for (size_t i = first; i < end; i++)
        strings_add(header,
                    json_text(json_array_get(json_object_get(record, "compilers"), i), "name"));
    g_autofree char *alignment = g_strnfill(header->len, 'l');
    Block *table = document_add_table(summary, alignment, strings_vector(header));
    JSON_FOR_EACH(probe, json_object_get(record, "probes")) {
        g_autoptr(Strings) marks = strings_new();
        for (size_t i = first; i < end; i++)
            strings_add(marks,
                        mark_for(json_text(json_array_get(json_object_get(probe, "answers"), i),
                                           "result")));
        g_autofree char *joined = strings_join(marks, "");
        if (joined[strspn(joined, "-")] == '\0')
            continue;
        Strings *row = table_add_row(table);
        strings_add(row, json_text(probe, "name"));
        strings_add_all(row, strings_vector(marks));
    }
    if (table->rows->len == 1)
        g_ptr_array_remove(summary, table);
}

static void add_untested(Document *summary, const json_t *record)
{
    JSON_FOR_EACH(compiler, json_object_get(record, "compilers")) {
        const char *name = json_text(compiler, "name"), *problem = json_text(compiler, "problem");
        if (*problem) {
            document_add(summary, BLOCK_ITEM, "%s: could not test: %s", name, problem);
            continue;
        }
        JSON_FOR_EACH(probe, json_object_get(record, "probes")) {
            const json_t *result =
                json_array_get(json_object_get(probe, "answers"), compiler_index);
            if (g_str_equal(json_text(result, "result"), outcome_name(OUTCOME_UNTESTED)))
                document_add(summary, BLOCK_ITEM, "%s, %s: could not test: %s", name,
                             json_text(probe, "name"), json_text(result, "detail"));
        }
    }
}

static gboolean was_asked(const json_t *probe)
{
    JSON_FOR_EACH(result, json_object_get(probe, "answers"))
        if (!g_str_equal(json_text(result, "result"), outcome_name(OUTCOME_NOT_ASKED)))
            return TRUE;
    return FALSE;
}

static void add_versions(Document *summary, const json_t *record)
{
    const json_t *compilers = json_object_get(record, "compilers");
    document_add(summary, BLOCK_HEADING, "Which version shows what");
    for (size_t first = 0; first < json_array_size(compilers); first = group_end(compilers, first))
        add_group(summary, record, first, group_end(compilers, first));
    add_untested(summary, record);
    document_add(summary, BLOCK_HEADING, "The behaviours");
    JSON_FOR_EACH(probe, json_object_get(record, "probes"))
        if (was_asked(probe))
            document_add(summary, BLOCK_ITEM, "%s%s: %s.", json_text(probe, "name"),
                         json_is_true(json_object_get(probe, "request")) ? " (a request)" : "",
                         json_text(probe, "title"));
}

static void add_findings(Document *summary, const json_t *record)
{
    const json_t *findings = json_object_get(record, "findings");
    if (json_array_size(findings) == 0)
        return;
    document_add(summary, BLOCK_HEADING, "Findings and their cost");
    document_add(summary, BLOCK_PARAGRAPH,
                 "Each is a folder. The cost is the time of the actual code over that of the "
                 "expected code, with its 95%% interval, on %s.",
                 json_text(record, "cpu"));
    Block *table = document_add_table(summary, "lll", WORDS("finding", "found with", "cost"));
    JSON_FOR_EACH(finding, findings)
        strings_add_all(table_add_row(table),
                        WORDS(json_text(finding, "name"), json_text(finding, "compiler"),
                              json_text(finding, "cost_text")));
}

/* Broken by hand, since a mailer's line breaks would split the command. */
static char *command_for(const json_t *record)
{
    GString *command = g_string_new("pktpgo upstream");
    JSON_FOR_EACH(compiler, json_object_get(record, "compilers")) {
        g_autoptr(Strings) words = strings_new();
        strings_add_all(words, WORDS("--cc", json_text(compiler, "command")));
        g_autofree char *option = strings_to_command(words);
        const char *line = strrchr(command->str, '\n');
        const gboolean fits = strlen(line ? line : command->str) + strlen(option) < COMMAND_WIDTH;
        g_string_append_printf(command, "%s%s", fits ? " " : " \\\n    ", option);
    }
    return g_string_free(command, FALSE);
}

static gboolean has_sites(const json_t *record)
{
    JSON_FOR_EACH(probe, json_object_get(record, "probes"))
        if (g_str_has_prefix(json_text(probe, "name"), "site"))
            return TRUE;
    return FALSE;
}

static void add_method(Document *summary, const json_t *record)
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
    document_add(summary, BLOCK_PARAGRAPH,
                 "To repeat it, with pktpgo %s:", json_text(record, "pktpgo"));
    document_add(summary, BLOCK_CODE, "%s", command);
    if (strstr(command, "$PREFIX"))
        document_add(summary, BLOCK_PARAGRAPH,
                     "For $PREFIX, put where that compiler is installed.");
}

Document *summary_document(const json_t *record)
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
