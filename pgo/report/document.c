/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/document.h"

static void block_free(void *data)
{
    Block *block = data;
    g_ptr_array_unref(block->rows);
    g_hash_table_unref(block->verdicts);
    g_clear_pointer(&block->chart, chart_free);
    g_clear_pointer(&block->inner, g_ptr_array_unref);
    g_free(block->text);
    g_free(block);
}

Document *document_new(void)
{
    return g_ptr_array_new_with_free_func(block_free);
}

Block *document_add(Document *document, BlockKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Block *block = g_new(Block, 1);
    *block = (Block){.kind = kind,
                     .text = g_strdup_vprintf(format, arguments),
                     .verdicts = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    va_end(arguments);
    g_ptr_array_add(document, block);
    return block;
}

Block *document_add_table(Document *document, const char *alignment, const char *const *header)
{
    Block *table = document_add(document, BLOCK_TABLE, "%s", alignment);
    strings_add_all(table_add_row(table), header);
    return table;
}

Block *document_add_figures(Document *document, const Strings *header, guint text_columns)
{
    g_autofree char *alignment = g_strnfill(header->len, 'r');
    for (guint i = 0; i < text_columns; i++)
        alignment[i] = 'l';
    return document_add_table(document, alignment, strings_vector(header));
}

Strings *table_add_row(Block *table)
{
    Strings *row = strings_new();
    g_ptr_array_add(table->rows, row);
    return row;
}

void table_mark(Block *table, const char *verdict)
{
    const Strings *row = table->rows->pdata[table->rows->len - 1];
    g_hash_table_insert(table->verdicts, row->pdata[row->len - 1], g_strdup(verdict));
}

Chart *document_add_chart(Document *document, ChartKind kind, const char *title,
                          const char *x_label, const char *y_label)
{
    Block *block = document_add(document, BLOCK_CHART, "%s", title);
    block->chart = chart_new(kind, title, x_label, y_label);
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
