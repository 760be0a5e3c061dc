/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/document.h"

static void block_free(void *data)
{
    Block *block = data;
    g_ptr_array_unref(block->rows);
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

Strings *table_add_row(Block *table)
{
    Strings *row = strings_new();
    g_ptr_array_add(table->rows, row);
    return row;
}
