/* SPDX-License-Identifier: BSD-3-Clause */
/* A report as plain blocks of text, which each format then sets in its own way. Text is never
 * markup: the formats escape it. */
#ifndef PGO_REPORT_DOCUMENT_H
#define PGO_REPORT_DOCUMENT_H

#include "base/common.h"

typedef enum {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_ITEM, /* of a list */
    BLOCK_CODE, /* keeps its lines */
    BLOCK_TABLE,
} BlockKind;

typedef struct {
    BlockKind kind;
    char *text;      /* for a table, 'l' or 'r' for the alignment of each column */
    GPtrArray *rows; /* for a table: Strings, the header first */
} Block;

typedef GPtrArray Document;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, g_ptr_array_unref)

Document *document_new(void);
G_GNUC_PRINTF(3, 4)
Block *document_add(Document *document, BlockKind kind, const char *format, ...);

Block *document_add_table(Document *document, const char *alignment, const char *const *header);
/* The caller adds one cell for each column. */
Strings *table_add_row(Block *table);

/* At most 72 columns wide. */
char *document_to_text(const Document *document);
char *document_to_markdown(const Document *document);

#endif
