/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/draft.h"

#include "base/files.h"
#include "commands/upstream/reproducer.h"
#include "report/document.h"

/* Paths are hidden by each compiler in turn, since the commands may name two compilers. */
static const char *without_paths(const Question *question, const char *text)
{
    FOR_EACH(const ProbeResult *, result, question->results)
        text = text_without_paths(result->probed->compiler, text);
    return text;
}

static void add_file(Document *draft, const ProbeResult *result, const char *name)
{
    g_autofree char *text = g_strchomp(file_text_from(kept_path(result->folder, name), 0));
    document_add(draft, BLOCK_CODE, "%s", text);
}

/* What the comparable compilers say of a finding. */
typedef struct {
    Strings *failing, *working;  /* versions */
    const char *earlier, *later; /* the nearest that do not show it, by name; or NULL */
} History;

/* Results ascend by version. */
static History history_of(const ProbeResult *found)
{
    History history = {.failing = kept(strings_new()), .working = kept(strings_new())};
    FOR_EACH(const ProbeResult *, result, found->question->results) {
        const Compiler *theirs = result->probed->compiler, *ours = found->probed->compiler;
        if (result->outcome == &OUTCOME_SHOWS && compilers_are_comparable(theirs, ours))
            strings_add_new(history.failing, theirs->version);
        if (result->outcome != &OUTCOME_ABSENT || !compilers_are_comparable(theirs, ours))
            continue;
        strings_add_new(history.working, theirs->version);
        if (compiler_order(theirs, ours) < 0)
            history.earlier = result->probed->name;
        if (compiler_order(theirs, ours) > 0 && !history.later)
            history.later = result->probed->name;
    }
    return history;
}

static void add_tracker_fields(Document *draft, const ProbeResult *result, const History *history)
{
    const Probe *probe = result->question->probe;
    const Compiler *compiler = result->probed->compiler;
    if (compiler->family == &GCC_FAMILY) {
        document_add(draft, BLOCK_ITEM, "Tracker: https://gcc.gnu.org/bugzilla/ (attach test.i)");
        document_add(draft, BLOCK_ITEM, "Component: %s",
                     probe->gcc.component ? probe->gcc.component : "middle-end");
        document_add(draft, BLOCK_ITEM, "Severity: %s",
                     probe->is_request ? "enhancement" : "normal");
        if (!probe->is_crash)
            document_add(draft, BLOCK_ITEM, "Keywords: missed-optimization");
    } else {
        document_add(draft, BLOCK_ITEM, "Tracker: https://github.com/llvm/llvm-project/issues");
        document_add(draft, BLOCK_ITEM, "Labels: %s, %s%s",
                     probe->clang.component ? probe->clang.component : "PGO",
                     probe->is_request ? "enhancement" : "missed-optimization",
                     history->earlier ? ", regression" : "");
    }
    document_add(draft, BLOCK_ITEM, "Version: %s", compiler->banner);
    document_add(draft, BLOCK_ITEM, "Target: %s", compiler->target);
    document_add(draft, BLOCK_ITEM, "Known to fail: %s",
                 kept_take(strings_join(history->failing, ", ")));
    document_add(draft, BLOCK_ITEM, "Known to work: %s",
                 history->working->len ? kept_take(strings_join(history->working, ", "))
                                       : "none of those tested");
}

static void add_description(Document *draft, const ProbeResult *result)
{
    const Probe *probe = result->question->probe;
    const History history = history_of(result);
    document_add(draft, BLOCK_TITLE, "%s", result->question->title);
    document_add(draft, BLOCK_PARAGRAPH,
                 "Draft: pktpgo generated this, and has sent it nowhere. Before you file it, run "
                 "repro.sh, try a current development build, and search for duplicates.");
    if (history.later)
        document_add(draft, BLOCK_PARAGRAPH,
                     "%s no longer shows this, so it is probably not worth filing.", history.later);
    add_tracker_fields(draft, result, &history);
    document_add(draft, BLOCK_HEADING, "Description");
    document_add(draft, BLOCK_PARAGRAPH, "%s", result->question->problem);
    if (history.earlier)
        document_add(draft, BLOCK_PARAGRAPH, "This is a regression: %s does not show it.",
                     history.earlier);
    const Lore *lore =
        result->probed->compiler->family == &GCC_FAMILY ? &probe->gcc : &probe->clang;
    if (lore->cause)
        document_add(draft, BLOCK_PARAGRAPH, "Likely cause, not checked by this run: %s",
                     lore->cause);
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
        Strings *row = table_start_row(table, WORDS(kept_printf("%u", (guint)size->value)));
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
    if (!probe->is_crash)
        add_file(draft, result, "actual.txt");
    document_add(draft, BLOCK_HEADING, "Expected");
    if (probe->is_request)
        document_add(draft, BLOCK_PARAGRAPH,
                     "The present behaviour looks deliberate, so this is a request, not a bug.");
    document_add(draft, BLOCK_PARAGRAPH, "%s", result->question->wish);
    if (probe->is_crash)
        return;
    document_add(draft, BLOCK_PARAGRAPH,
                 "From expected.s, built above. Whatever else the compiler changed with it is part "
                 "of the cost.");
    add_file(draft, result, "expected.txt");
}

static void add_cost(Document *draft, const Cost *cost, const char *cpu)
{
    document_add(draft, BLOCK_HEADING, "Cost");
    document_add(draft, BLOCK_PARAGRAPH, "%s", cost_in_full(cost, cpu));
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
        if (result->outcome != &OUTCOME_NOT_ASKED)
            table_start_row(table, WORDS(result->probed->name, result->outcome->name,
                                         without_paths(found->question, result->reason)));
    g_autofree char *verbose = compiler_ask(found->probed->compiler, WORDS("-v"));
    /* Clang ends with the GPU kits that the user happens to have. */
    char *kits = g_strrstr(verbose, "\nSelected multilib");
    if (kits && strchr(kits + 1, '\n'))
        *strchr(kits + 1, '\n') = '\0';
    document_add(draft, BLOCK_CODE, "+ %s -v\n%s", found->probed->command, verbose);
}

/* -P leaves out the line markers, which would name the user's folders. */
static gboolean preprocess(const ProbeResult *result, const char *folder, GError **error)
{
    const Question *question = result->question;
    const char *fortify = g_str_equal(question->probe->name, "fortify")
                              ? kept_printf(" -D_FORTIFY_SOURCE=%u", question->fortify)
                              : "";
    g_auto(GStrv) arguments =
        g_strsplit(kept_printf("%s%s -E -P test.c -o test.i", question->flags, fortify), " ", -1);
    return compiler_run(result->probed->compiler, (const char *const *)arguments, folder,
                        kept_path(result->folder, "preprocess.log"), error);
}

gboolean draft_write(const Finding *finding, const char *cpu, const char *parent, GError **error)
{
    const ProbeResult *result = finding->result;
    const Question *question = result->question;
    Document *draft = document_new();
    add_description(draft, result);
    if (question->site)
        add_sizes(draft, question->sizes);
    add_reproduction(draft, result);
    add_results(draft, result);
    add_cost(draft, finding->cost, cpu);
    add_versions(draft, result);
    const char *report = without_paths(question, kept_take(document_to_markdown(draft)));

    const char *folder = kept_path(parent, finding->name);
    return reproducer_write(question, result->probed, folder, error) &&
           preprocess(result, folder, error) &&
           file_write(kept_path(folder, "report.md"), report, -1, error) &&
           (!question->site ||
            file_write(kept_path(folder, "sizes.txt"), sizes_to_text(question->sizes), -1, error));
}
