/* SPDX-License-Identifier: BSD-3-Clause */
/* The section on the sizes of hot functions. */
#include "report/sections.h"

/* NULL if the variant has no such function. If several of its programs have, the last counts. */
static const char *size_in(const GPtrArray *sizes, const char *id)
{
    const char *text = NULL;
    FOR_EACH(const CodeSize *, size, sizes)
        if (g_str_equal(size->variant, id))
            text = kept_printf("%" G_GUINT64_FORMAT " + %" G_GUINT64_FORMAT, size->hot, size->cold);
    return text;
}

static const char *why_absent(const View *view, const char *id)
{
    return *id && !*view_variant(view, id)->dropped ? "inlined" : "";
}

static void add_function(const View *view, const char *name, const GPtrArray *sizes, Block *table)
{
    FOR_EACH(const CompilerFacts *, compiler, view->report->compilers)
        FOR_EACH(const char *, copy, view->copies) {
            const char *plain = view_id(view, compiler->name, copy, "");
            const char *tuned = view_general(view, compiler->name, copy);
            const char *before = size_in(sizes, plain), *after = size_in(sizes, tuned);
            if (!before && !after)
                continue;
            const char *build = kept_printf("%s%s%s", compiler->name, *copy ? " " : "", copy);
            table_start_row(table, WORDS(name, build, before ? before : why_absent(view, plain),
                                         after ? after : why_absent(view, tuned)));
            name = "";
        }
}

void section_code(const View *view, Document *document)
{
    GPtrArray *functions = kept_list();
    FOR_EACH(CodeSize *, size, view->report->code)
        g_ptr_array_add(items_under(functions, size->function), size);
    if (functions->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Code size");
    document_add(document, BLOCK_PARAGRAPH,
                 "Hot + cold bytes of each hot function. Cold is what the compiler moved to a "
                 "separate part. Clang does not do that by default: it puts cold blocks last, and "
                 "they count as hot. PGO is with the profile for all workloads; code.csv has the "
                 "others.");
    Block *table =
        document_add_table(document, "llrr", WORDS("function", "build", "without PGO", "with PGO"));
    FOR_EACH(const NamedList *, function, functions)
        add_function(view, function->name, function->items, table);
}
