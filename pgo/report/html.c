/* SPDX-License-Identifier: BSD-3-Clause */
/* Sets a document as one page that needs no script and fetches nothing. The blue and orange of
 * style.css stay apart for readers who confuse red and green. */
#include "page_style.h"
#include "report/document.h"
#include "report/markup.h"

#include <string.h>

static void add_table(GString *out, const Block *table)
{
    g_string_append(out, "<div class=\"scroll\"><table>\n");
    const size_t columns = strlen(table->text);
    FOR_EACH(const Strings *, row, table->rows) {
        const char *tag = row_index ? "td" : "th";
        g_string_append(out, "<tr>");
        FOR_EACH(const char *, cell, row)
            markup_add(out, "<%s class=\"%s%s\">%s</%s>", tag,
                       cell_index < columns && table->text[cell_index] == 'r' ? "r " : "",
                       markup_verdict_class(g_hash_table_lookup(table->verdicts, cell)), cell, tag);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

static void add_tiles(GString *out, const Block *tiles)
{
    g_string_append(out, "<div class=\"tiles\">\n");
    FOR_EACH(const Strings *, tile, tiles->rows) {
        const char *const *parts = strings_vector(tile);
        markup_add(out, "<div class=\"%s\"><span>%s</span><b>%s</b>", parts[0], parts[1], parts[2]);
        for (parts += 3; *parts; parts++)
            markup_add(out, "<small>%s</small>", *parts);
        g_string_append(out, "</div>\n");
    }
    g_string_append(out, "</div>\n");
}

static void add_listings(GString *out, const Block *listings)
{
    g_string_append(out, "<div class=\"columns\">\n");
    FOR_EACH(const Strings *, listing, listings->rows)
        markup_add(out, "<figure><figcaption>%s</figcaption><pre>%s</pre></figure>\n",
                   strings_vector(listing)[0], strings_vector(listing)[1]);
    g_string_append(out, "</div>\n");
}

static void add_contents(GString *out, const Document *document)
{
    g_string_append(out, "<nav>");
    FOR_EACH(const Block *, block, document)
        if (block->kind == BLOCK_HEADING)
            markup_add(out, "<a href=\"#part-%u\">%s</a>", block_index, block->text);
    g_string_append(out, "</nav>\n");
}

/* Neighbouring list items share a list, and neighbouring histograms a row. */
typedef struct {
    const char *open, *close;
} Group;

static const Group *group_of(const Block *block)
{
    static const Group NONE = {"", ""}, LIST = {"<ul>\n", "</ul>\n"},
                       SHARES = {"<div class=\"shares\">\n", "</div>\n"};
    if (block && block->kind == BLOCK_ITEM)
        return &LIST;
    return block && block->chart && block->chart->kind == CHART_HISTOGRAM ? &SHARES : &NONE;
}

static void add_blocks(GString *out, const Document *document);

static void add_block(GString *out, const Block *block, guint index)
{
    static const char *const TAGS[] = {[BLOCK_TITLE] = "h1",
                                       [BLOCK_SUBHEADING] = "h3",
                                       [BLOCK_PARAGRAPH] = "p",
                                       [BLOCK_ITEM] = "li",
                                       [BLOCK_CODE] = "pre"};
    if (block->kind == BLOCK_HEADING) {
        markup_add(out, "<h2 id=\"part-%u\">%s</h2>\n", index, block->text);
    } else if (block->kind == BLOCK_TABLE) {
        add_table(out, block);
    } else if (block->kind == BLOCK_CHART) {
        chart_to_html(block->chart, out);
    } else if (block->kind == BLOCK_TILES) {
        add_tiles(out, block);
    } else if (block->kind == BLOCK_LISTINGS) {
        add_listings(out, block);
    } else if (block->kind == BLOCK_DETAILS) {
        markup_add(out, "<details><summary>%s</summary>\n", block->text);
        add_blocks(out, block->inner);
        g_string_append(out, "</details>\n");
    } else {
        markup_add(out, "<%s>%s</%s>\n", TAGS[block->kind], block->text, TAGS[block->kind]);
    }
}

static void add_blocks(GString *out, const Document *document)
{
    const Group *group = group_of(NULL);
    gboolean has_contents = FALSE;
    FOR_EACH(const Block *, block, document) {
        if (group != group_of(block))
            g_string_append_printf(out, "%s%s", group->close, group_of(block)->open);
        group = group_of(block);
        if (block->kind == BLOCK_HEADING && !has_contents) {
            add_contents(out, document);
            has_contents = TRUE;
        }
        add_block(out, block, block_index);
    }
    g_string_append(out, group->close);
}

char *document_to_html(const Document *document)
{
    const Block *first = document->len ? document->pdata[0] : NULL;
    GString *out = g_string_new(NULL);
    markup_add(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" "
               "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>%s</title>\n",
               first ? first->text : "");
    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", PAGE_STYLE);
    add_blocks(out, document);
    g_string_append(out, "</body>\n</html>\n");
    return g_string_free(out, FALSE);
}
