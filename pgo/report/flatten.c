/* SPDX-License-Identifier: BSD-3-Clause */
/* Spells out the blocks that only a page can draw, for text and Markdown. */
#include "report/document.h"

static void add_table(Document *flat, const char *alignment, GPtrArray *rows)
{
    Block *table = document_add(flat, BLOCK_TABLE, "%s", alignment);
    g_ptr_array_unref(table->rows);
    table->rows = g_ptr_array_ref(rows);
}

static void add_list(Document *flat, const GPtrArray *rows)
{
    for (guint i = 1; i < rows->len; i++) {
        const char *const *cells = strings_vector(rows->pdata[i]);
        document_add(flat, BLOCK_ITEM, "%s: %s. %s", cells[1], cells[0], cells[2]);
    }
}

static void add_chart(Document *flat, const Chart *chart)
{
    document_add(flat, BLOCK_PARAGRAPH, *chart->y_label ? "%s (%s):" : "%s:%s", chart->title,
                 chart->y_label);
    if (chart->kind != CHART_LINES) {
        g_autofree char *bars = chart_bars_to_text(chart);
        document_add(flat, BLOCK_CODE, "%s", bars);
        return;
    }
    g_autoptr(GPtrArray) rows = chart_lines_to_rows(chart);
    g_autofree char *alignment = g_strnfill(((const Strings *)rows->pdata[0])->len, 'r');
    add_table(flat, alignment, rows);
}

static void add_blocks(Document *flat, const Document *document, gboolean with_details)
{
    FOR_EACH(const Block *, block, document) {
        if (block->is_prose) {
            add_list(flat, block->rows);
        } else if (block->kind == BLOCK_TABLE) {
            add_table(flat, block->text, block->rows);
        } else if (block->kind == BLOCK_CHART) {
            if (!block->page_only)
                add_chart(flat, block->chart);
        } else if (block->kind == BLOCK_LISTINGS) {
            FOR_EACH(const Strings *, listing, block->rows) {
                document_add(flat, BLOCK_PARAGRAPH, "%s:", strings_vector(listing)[0]);
                document_add(flat, BLOCK_CODE, "%s", strings_vector(listing)[1]);
            }
        } else if (block->kind == BLOCK_DETAILS) {
            if (with_details && !block->page_only) {
                document_add(flat, BLOCK_PARAGRAPH, "%s:", block->text);
                add_blocks(flat, block->inner, TRUE);
            }
        } else if (block->kind != BLOCK_TILES) {
            document_add(flat, block->kind, "%s", block->text);
        }
    }
}

Document *document_flatten(const Document *document, gboolean with_details)
{
    Document *flat = document_new();
    add_blocks(flat, document, with_details);
    return flat;
}
