/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/document.h"

Document *document_new(void)
{
    return kept_list();
}

Block *document_add(Document *document, BlockKind kind, const char *format, ...)
{
    Block *block = KEPT(Block, kind, kept_take(FORMATTED(format)), .rows = kept_list(),
                        .verdicts = kept(g_hash_table_new(NULL, NULL)));
    g_ptr_array_add(document, block);
    return block;
}

Block *document_add_table(Document *document, const char *alignment, const char *const *header)
{
    Block *table = document_add(document, BLOCK_TABLE, "%s", alignment);
    table_start_row(table, header);
    return table;
}

void table_add_column(Block *table, const char *title)
{
    table->text = kept_printf("%sr", table->text);
    strings_add(table->rows->pdata[0], title);
}

Strings *table_start_row(Block *table, const char *const *cells)
{
    Strings *row = kept(strings_new());
    strings_add_all(row, cells);
    g_ptr_array_add(table->rows, row);
    return row;
}

void document_drop_if_no_rows(Document *document, guint from)
{
    FOR_EACH(const Block *, block, document)
        if (block_index >= from && block->rows->len > 1)
            return;
    g_ptr_array_set_size(document, (gint)from);
}

void table_mark(Block *table, const char *verdict)
{
    const Strings *row = table->rows->pdata[table->rows->len - 1];
    g_hash_table_insert(table->verdicts, row->pdata[row->len - 1], (void *)verdict);
}

Chart *document_add_chart(Document *document, ChartKind kind, const char *title,
                          const char *x_label, const char *y_label)
{
    Block *block = document_add(document, BLOCK_CHART, "%s", title);
    block->chart = KEPT(Chart, kind, title, x_label, y_label, kept_list());
    return block->chart;
}

Document *document_add_details(Document *document, const char *summary)
{
    Block *block = document_add(document, BLOCK_DETAILS, "%s", summary);
    block->inner = document_new();
    return block->inner;
}

void document_last_for_page(Document *document)
{
    ((Block *)document->pdata[document->len - 1])->page_only = TRUE;
}
