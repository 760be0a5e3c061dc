/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/draft.h"

#include "base/files.h"
#include "report/document.h"

#include <string.h>

static gboolean is_gcc(const Answer *answer)
{
    return answer->candidate->compiler->family == &GCC_FAMILY;
}

static const Lore *lore_of(const Answer *answer)
{
    return is_gcc(answer) ? &answer->question->probe->gcc : &answer->question->probe->clang;
}

static void add_words(Document *draft, BlockKind kind, const Answer *answer, const char *text)
{
    g_autofree char *words = question_words(answer->question, text);
    document_add(draft, kind, "%s", words);
}

/* Paths are hidden by each candidate in turn, since the commands may name two compilers. */
static char *without_paths(const Question *question, const char *text)
{
    char *clean = g_strdup(text);
    FOR_EACH(const Answer *, answer, question->answers) {
        g_autofree char *before = clean;
        clean = candidate_without_paths(answer->candidate, before);
    }
    return clean;
}

static void add_file(Document *draft, const Answer *answer, const char *name)
{
    g_autofree char *path = path_join(answer->folder, name);
    g_autofree char *text = g_strchomp(file_text_from(path, 0));
    document_add(draft, BLOCK_CODE, "%s", text);
}

/* Of one family, and with the same flags, so that only the version differs. */
static gboolean is_comparable(const Answer *answer, const Answer *found, Outcome outcome)
{
    const Compiler *theirs = answer->candidate->compiler, *ours = found->candidate->compiler;
    return answer->outcome == outcome && theirs->family == ours->family &&
           g_strv_equal(strings_vector(theirs->flags), strings_vector(ours->flags));
}

typedef enum {
    EARLIER = -1,
    LATER = 1
} Direction;

/* The name of the nearest version that does not show it, or NULL. Answers ascend by version. */
static const char *nearest_without(const Answer *found, Direction direction)
{
    const char *nearest = NULL, *ours = found->candidate->compiler->version;
    FOR_EACH(const Answer *, answer, found->question->answers)
        if (is_comparable(answer, found, OUTCOME_ABSENT) && (!nearest || direction == EARLIER) &&
            direction * strverscmp(answer->candidate->compiler->version, ours) > 0)
            nearest = answer->candidate->name;
    return nearest;
}

static char *versions_with(const Answer *found, Outcome outcome)
{
    g_autoptr(Strings) versions = strings_new();
    FOR_EACH(const Answer *, answer, found->question->answers)
        if (is_comparable(answer, found, outcome))
            strings_add_new(versions, answer->candidate->compiler->version);
    return versions->len ? strings_join(versions, ", ") : g_strdup("none of those tested");
}

static void add_gcc_fields(Document *draft, const Answer *answer)
{
    const ProbeKind kind = answer->question->probe->kind;
    const char *component = lore_of(answer)->component;
    document_add(draft, BLOCK_ITEM, "Tracker: https://gcc.gnu.org/bugzilla/ (attach test.i)");
    document_add(draft, BLOCK_ITEM, "Component: %s", component ? component : "middle-end");
    document_add(draft, BLOCK_ITEM, "Severity: %s",
                 kind == PROBE_REQUEST ? "enhancement" : "normal");
    if (kind != PROBE_CRASH)
        document_add(draft, BLOCK_ITEM, "Keywords: missed-optimization");
}

static void add_llvm_fields(Document *draft, const Answer *answer)
{
    const char *component = lore_of(answer)->component;
    document_add(draft, BLOCK_ITEM, "Tracker: https://github.com/llvm/llvm-project/issues");
    document_add(draft, BLOCK_ITEM, "Labels: %s, %s%s", component ? component : "PGO",
                 answer->question->probe->kind == PROBE_REQUEST ? "enhancement"
                                                                : "missed-optimization",
                 nearest_without(answer, EARLIER) ? ", regression" : "");
}

static void add_head(Document *draft, const Answer *answer)
{
    g_autofree char *failing = versions_with(answer, OUTCOME_SHOWS);
    g_autofree char *working = versions_with(answer, OUTCOME_ABSENT);
    add_words(draft, BLOCK_TITLE, answer, answer->question->probe->title);
    document_add(draft, BLOCK_PARAGRAPH,
                 "Draft: pktpgo generated this, and has sent it nowhere. Before you file it, run "
                 "repro.sh, try a current development build, and search for duplicates.");
    if (nearest_without(answer, LATER))
        document_add(draft, BLOCK_PARAGRAPH,
                     "%s no longer shows this, so it is probably not worth filing.",
                     nearest_without(answer, LATER));
    (is_gcc(answer) ? add_gcc_fields : add_llvm_fields)(draft, answer);
    document_add(draft, BLOCK_ITEM, "Version: %s", answer->candidate->compiler->banner);
    document_add(draft, BLOCK_ITEM, "Target: %s", answer->candidate->compiler->target);
    document_add(draft, BLOCK_ITEM, "Known to fail: %s", failing);
    document_add(draft, BLOCK_ITEM, "Known to work: %s", working);
}

static void add_sizes(Document *draft, const Sizes *sizes)
{
    document_add(draft, BLOCK_HEADING, "Sizes");
    document_add(
        draft, BLOCK_PARAGRAPH,
        "These were recorded at a hot copy in a real program, none of whose source is "
        "here. sizes.txt has the whole histogram, of %u size%s.%s If a standard probe's draft has "
        "the same title, file only one of them.",
        sizes->exact->len, sizes->exact->len == 1 ? "" : "s",
        sizes->exact->len > SIZES_EXACT
            ? " The test keeps the most frequent, and puts the others in groups, each at its mean."
            : "");
    Block *table = document_add_table(draft, "rr", WORDS("bytes", "share of calls"));
    for (guint i = 0; i < MIN(sizes->exact->len, SIZES_EXACT); i++) {
        Strings *row = table_add_row(table);
        strings_addf(row, "%u", sizes_ranked(sizes, i).size);
        strings_addf(row, "%.2f%%", 100 * sizes_ranked(sizes, i).count / sizes->calls);
    }
}

static void add_reproduction(Document *draft, const Answer *answer)
{
    document_add(draft, BLOCK_HEADING, "To reproduce");
    document_add(draft, BLOCK_PARAGRAPH, "test.c trains itself. test.i is the same, preprocessed.");
    add_file(draft, answer, "test.c");
    document_add(draft, BLOCK_PARAGRAPH,
                 "repro.sh holds the test too, and exits 0 only if the behaviour shows; set CC to "
                 "try another compiler. Its commands, and their output:");
    document_add(draft, BLOCK_CODE, "%s", answer->transcript);
}

static void add_results(Document *draft, const Answer *answer)
{
    const Probe *probe = answer->question->probe;
    document_add(draft, BLOCK_HEADING, "Actual");
    document_add(draft, BLOCK_PARAGRAPH, "In this test, %s.", answer->reason);
    if (probe->kind != PROBE_CRASH)
        add_file(draft, answer, "actual.txt");
    document_add(draft, BLOCK_HEADING, "Expected");
    if (probe->kind == PROBE_REQUEST)
        document_add(draft, BLOCK_PARAGRAPH,
                     "The present behaviour looks deliberate, so this is a request, not a bug.");
    add_words(draft, BLOCK_PARAGRAPH, answer, probe->wish);
    if (probe->kind == PROBE_CRASH)
        return;
    document_add(draft, BLOCK_PARAGRAPH,
                 "From expected.s, built above. Whatever else the compiler changed with it is part "
                 "of the cost.");
    add_file(draft, answer, "expected.txt");
}

static void add_cost(Document *draft, const Cost *cost, const char *cpu)
{
    g_autofree char *text = cost_in_full(cost, cpu);
    document_add(draft, BLOCK_HEADING, "Cost");
    document_add(draft, BLOCK_PARAGRAPH, "%s", text);
    if (cost->unmeasured)
        return;
    document_add(draft, BLOCK_PARAGRAPH, "For a rough figure on your own CPU:");
    document_add(draft, BLOCK_CODE, "./repro.sh kept && kept/actual 2 && kept/expected 2");
}

static void add_versions(Document *draft, const Answer *found)
{
    document_add(draft, BLOCK_HEADING, "Versions");
    Block *table = document_add_table(draft, "lll", WORDS("compiler", "result", "detail"));
    FOR_EACH(const Answer *, answer, found->question->answers)
        if (answer->outcome != OUTCOME_NOT_ASKED) {
            g_autofree char *reason = without_paths(found->question, answer->reason);
            strings_add_all(table_add_row(table),
                            WORDS(answer->candidate->name, outcome_name(answer->outcome), reason));
        }
    g_autofree char *verbose = compiler_ask(found->candidate->compiler, WORDS("-v"));
    /* Clang ends with the GPU kits that the user happens to have. */
    char *kits = g_strrstr(verbose, "\nSelected multilib");
    if (kits && strchr(kits + 1, '\n'))
        *strchr(kits + 1, '\n') = '\0';
    document_add(draft, BLOCK_CODE, "+ %s -v\n%s", found->candidate->command, verbose);
}

char *draft_report(const Answer *answer, const Cost *cost, const char *cpu)
{
    g_autoptr(Document) draft = document_new();
    add_head(draft, answer);
    document_add(draft, BLOCK_HEADING, "Description");
    add_words(draft, BLOCK_PARAGRAPH, answer, answer->question->probe->problem);
    if (nearest_without(answer, EARLIER))
        document_add(draft, BLOCK_PARAGRAPH, "This is a regression: %s does not show it.",
                     nearest_without(answer, EARLIER));
    if (lore_of(answer)->cause)
        document_add(draft, BLOCK_PARAGRAPH, "Likely cause, not checked by this run: %s",
                     lore_of(answer)->cause);
    if (answer->question->site)
        add_sizes(draft, answer->question->sizes);
    add_reproduction(draft, answer);
    add_results(draft, answer);
    add_cost(draft, cost, cpu);
    add_versions(draft, answer);
    g_autofree char *markdown = document_to_markdown(draft);
    return without_paths(answer->question, markdown);
}
