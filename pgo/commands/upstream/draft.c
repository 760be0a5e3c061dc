/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/draft.h"

#include "base/files.h"
#include "report/document.h"

#include <string.h>

static gboolean is_gcc(const ProbeResult *result)
{
    return result->probed->compiler->family == &GCC_FAMILY;
}

static const Lore *lore_of(const ProbeResult *result)
{
    return is_gcc(result) ? &result->question->probe->gcc : &result->question->probe->clang;
}

static void add_words(Document *draft, BlockKind kind, const ProbeResult *result, const char *text)
{
    g_autofree char *words = question_words(result->question, text);
    document_add(draft, kind, "%s", words);
}

/* Paths are hidden by each compiler in turn, since the commands may name two compilers. */
static char *without_paths(const Question *question, const char *text)
{
    char *clean = g_strdup(text);
    FOR_EACH(const ProbeResult *, result, question->results) {
        g_autofree char *before = clean;
        clean = probed_without_paths(result->probed, before);
    }
    return clean;
}

static void add_file(Document *draft, const ProbeResult *result, const char *name)
{
    g_autofree char *path = path_join(result->folder, name);
    g_autofree char *text = g_strchomp(file_text_from(path, 0));
    document_add(draft, BLOCK_CODE, "%s", text);
}

/* Of one family, and with the same flags, so that only the version differs. */
static gboolean is_comparable(const ProbeResult *result, const ProbeResult *found, Outcome outcome)
{
    const Compiler *theirs = result->probed->compiler, *ours = found->probed->compiler;
    return result->outcome == outcome && theirs->family == ours->family &&
           g_strv_equal(strings_vector(theirs->flags), strings_vector(ours->flags));
}

typedef enum {
    EARLIER = -1,
    LATER = 1
} Direction;

/* The name of the nearest version that does not show it, or NULL. Results ascend by version. */
static const char *nearest_without(const ProbeResult *found, Direction direction)
{
    const char *nearest = NULL, *ours = found->probed->compiler->version;
    FOR_EACH(const ProbeResult *, result, found->question->results)
        if (is_comparable(result, found, OUTCOME_ABSENT) && (!nearest || direction == EARLIER) &&
            direction * strverscmp(result->probed->compiler->version, ours) > 0)
            nearest = result->probed->name;
    return nearest;
}

static char *versions_with(const ProbeResult *found, Outcome outcome)
{
    g_autoptr(Strings) versions = strings_new();
    FOR_EACH(const ProbeResult *, result, found->question->results)
        if (is_comparable(result, found, outcome))
            strings_add_new(versions, result->probed->compiler->version);
    return versions->len ? strings_join(versions, ", ") : g_strdup("none of those tested");
}

static void add_gcc_fields(Document *draft, const ProbeResult *result)
{
    const ProbeKind kind = result->question->probe->kind;
    const char *component = lore_of(result)->component;
    document_add(draft, BLOCK_ITEM, "Tracker: https://gcc.gnu.org/bugzilla/ (attach test.i)");
    document_add(draft, BLOCK_ITEM, "Component: %s", component ? component : "middle-end");
    document_add(draft, BLOCK_ITEM, "Severity: %s",
                 kind == PROBE_REQUEST ? "enhancement" : "normal");
    if (kind != PROBE_CRASH)
        document_add(draft, BLOCK_ITEM, "Keywords: missed-optimization");
}

static void add_llvm_fields(Document *draft, const ProbeResult *result)
{
    const char *component = lore_of(result)->component;
    document_add(draft, BLOCK_ITEM, "Tracker: https://github.com/llvm/llvm-project/issues");
    document_add(draft, BLOCK_ITEM, "Labels: %s, %s%s", component ? component : "PGO",
                 result->question->probe->kind == PROBE_REQUEST ? "enhancement"
                                                                : "missed-optimization",
                 nearest_without(result, EARLIER) ? ", regression" : "");
}

static void add_head(Document *draft, const ProbeResult *result)
{
    g_autofree char *failing = versions_with(result, OUTCOME_SHOWS);
    g_autofree char *working = versions_with(result, OUTCOME_ABSENT);
    add_words(draft, BLOCK_TITLE, result, result->question->probe->title);
    document_add(draft, BLOCK_PARAGRAPH,
                 "Draft: pktpgo generated this, and has sent it nowhere. Before you file it, run "
                 "repro.sh, try a current development build, and search for duplicates.");
    if (nearest_without(result, LATER))
        document_add(draft, BLOCK_PARAGRAPH,
                     "%s no longer shows this, so it is probably not worth filing.",
                     nearest_without(result, LATER));
    (is_gcc(result) ? add_gcc_fields : add_llvm_fields)(draft, result);
    document_add(draft, BLOCK_ITEM, "Version: %s", result->probed->compiler->banner);
    document_add(draft, BLOCK_ITEM, "Target: %s", result->probed->compiler->target);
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
    FOR_EACH(const Bucket *, size, sizes->exact) {
        if (size_index == SIZES_EXACT)
            break;
        Strings *row = table_add_row(table);
        strings_addf(row, "%u", (guint)size->value);
        strings_addf(row, "%.2f%%", 100 * (double)size->count / sizes->calls);
    }
}

static void add_reproduction(Document *draft, const ProbeResult *result)
{
    document_add(draft, BLOCK_HEADING, "To reproduce");
    document_add(draft, BLOCK_PARAGRAPH, "test.c trains itself. test.i is the same, preprocessed.");
    add_file(draft, result, "test.c");
    document_add(draft, BLOCK_PARAGRAPH,
                 "repro.sh holds the test too, and exits 0 only if the behaviour shows; set CC to "
                 "try another compiler. Its commands, and their output:");
    document_add(draft, BLOCK_CODE, "%s", result->transcript);
}

static void add_results(Document *draft, const ProbeResult *result)
{
    const Probe *probe = result->question->probe;
    document_add(draft, BLOCK_HEADING, "Actual");
    document_add(draft, BLOCK_PARAGRAPH, "In this test, %s.", result->reason);
    if (probe->kind != PROBE_CRASH)
        add_file(draft, result, "actual.txt");
    document_add(draft, BLOCK_HEADING, "Expected");
    if (probe->kind == PROBE_REQUEST)
        document_add(draft, BLOCK_PARAGRAPH,
                     "The present behaviour looks deliberate, so this is a request, not a bug.");
    add_words(draft, BLOCK_PARAGRAPH, result, probe->wish);
    if (probe->kind == PROBE_CRASH)
        return;
    document_add(draft, BLOCK_PARAGRAPH,
                 "From expected.s, built above. Whatever else the compiler changed with it is part "
                 "of the cost.");
    add_file(draft, result, "expected.txt");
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

static void add_versions(Document *draft, const ProbeResult *found)
{
    document_add(draft, BLOCK_HEADING, "Versions");
    Block *table = document_add_table(draft, "lll", WORDS("compiler", "result", "detail"));
    FOR_EACH(const ProbeResult *, result, found->question->results)
        if (result->outcome != OUTCOME_NOT_ASKED) {
            g_autofree char *reason = without_paths(found->question, result->reason);
            strings_add_all(table_add_row(table),
                            WORDS(result->probed->name, outcome_name(result->outcome), reason));
        }
    g_autofree char *verbose = compiler_ask(found->probed->compiler, WORDS("-v"));
    /* Clang ends with the GPU kits that the user happens to have. */
    char *kits = g_strrstr(verbose, "\nSelected multilib");
    if (kits && strchr(kits + 1, '\n'))
        *strchr(kits + 1, '\n') = '\0';
    document_add(draft, BLOCK_CODE, "+ %s -v\n%s", found->probed->command, verbose);
}

char *draft_report(const ProbeResult *result, const Cost *cost, const char *cpu)
{
    Document *draft = document_new();
    add_head(draft, result);
    document_add(draft, BLOCK_HEADING, "Description");
    add_words(draft, BLOCK_PARAGRAPH, result, result->question->probe->problem);
    if (nearest_without(result, EARLIER))
        document_add(draft, BLOCK_PARAGRAPH, "This is a regression: %s does not show it.",
                     nearest_without(result, EARLIER));
    if (lore_of(result)->cause)
        document_add(draft, BLOCK_PARAGRAPH, "Likely cause, not checked by this run: %s",
                     lore_of(result)->cause);
    if (result->question->site)
        add_sizes(draft, result->question->sizes);
    add_reproduction(draft, result);
    add_results(draft, result);
    add_cost(draft, cost, cpu);
    add_versions(draft, result);
    g_autofree char *markdown = document_to_markdown(draft);
    return without_paths(result->question, markdown);
}
