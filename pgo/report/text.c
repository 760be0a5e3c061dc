/* SPDX-License-Identifier: BSD-3-Clause */
/* Sets a document as plain text for a terminal or a mailing list. */
#include "report/document.h"

enum {
    WIDTH = 72,
    GAP = 2,
    NARROWEST_COLUMN = 4
};

static guint width_of(const char *text)
{
    return (guint)g_utf8_strlen(text, -1);
}

/* Control characters in a user's text would steer the terminal. */
static char *printable(const char *text)
{
    char *copy = g_utf8_make_valid(text, -1);
    for (char *at = copy; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    return copy;
}

/* After the last '.', '-' or '/' of a name that has to be broken; failing that, at the limit. */
static const char *joint_before(const char *start, const char *limit)
{
    for (const char *at = limit; at > start + 1; at--)
        if (strchr(".-/", at[-1]) && !g_ascii_isdigit(*at))
            return at;
    return limit;
}

/* Breaks at spaces, and within a word only if it is longer than a line. */
static const Strings *wrap(const char *text, guint width)
{
    Strings *lines = kept(strings_new());
    g_autofree char *clean = printable(text);
    g_auto(GStrv) given = g_strsplit(*clean ? clean : " ", "\n", -1);
    for (char **line = given; *line; line++) {
        const char *rest = *line;
        while (width_of(rest) > width) {
            const char *limit = g_utf8_offset_to_pointer(rest, width);
            const char *space = memrchr(rest + 1, ' ', (size_t)(limit - rest));
            const char *end = space ? space : joint_before(rest, limit);
            g_ptr_array_add(lines, g_strndup(rest, (gsize)(end - rest)));
            rest = end + strspn(end, " ");
        }
        strings_add(lines, rest);
    }
    return lines;
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void add_wrapped(GString *out, const char *text, const char *first_indent)
{
    const int indent = (int)strlen(first_indent);
    const Strings *lines = wrap(text, WIDTH - (guint)indent);
    FOR_EACH(const char *, line, lines) {
        g_string_append_printf(out, "%*s%s", indent, line_index ? "" : first_indent, line);
        end_line(out);
    }
}

static void add_rule(GString *out, char mark, guint width)
{
    g_string_append_printf(out, "%s\n", kept_take(g_strnfill(MIN(width, WIDTH), mark)));
}

static guint longest_word(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    guint longest = 0;
    for (char **word = words; *word; word++)
        longest = MAX(longest, width_of(*word));
    return longest;
}

/* The widest columns give way until the table fits, each down to its least. Returns its width. */
static guint narrow_columns(guint *widths, const guint *least, guint columns)
{
    for (;;) {
        guint total = GAP * (columns - 1), *widest = NULL;
        for (guint i = 0; i < columns; i++) {
            total += widths[i];
            if (widths[i] > (least ? least[i] : NARROWEST_COLUMN) &&
                (!widest || widths[i] > *widest))
                widest = &widths[i];
        }
        if (total <= WIDTH || !widest)
            return total;
        --*widest;
    }
}

/* Words are broken only if wrapping between them is not enough. */
static guint fit_columns(const Block *table, guint *widths, guint columns)
{
    g_autofree guint *words = g_new0(guint, columns);
    FOR_EACH(const Strings *, row, table->rows)
        for (guint i = 0; i < MIN(columns, row->len); i++) {
            widths[i] = CLAMP(width_of(row->pdata[i]), MAX(widths[i], 1), WIDTH);
            words[i] = MAX(MAX(words[i], 1), longest_word(row->pdata[i]));
        }
    narrow_columns(widths, words, columns);
    return narrow_columns(widths, NULL, columns);
}

static void add_row(GString *out, const Strings *row, const char *alignment, const guint *widths)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    guint height = 1;
    for (guint i = 0; alignment[i] && i < row->len; i++) {
        const Strings *lines = wrap(row->pdata[i], widths[i]);
        height = MAX(height, lines->len);
        g_ptr_array_add(cells, (void *)lines);
    }
    for (guint line = 0; line < height; line++) {
        FOR_EACH(const Strings *, cell, cells) {
            const char *text = line < cell->len ? cell->pdata[line] : "";
            const int room = (int)(widths[cell_index] - width_of(text));
            const int before = alignment[cell_index] == 'r' ? room : 0;
            g_string_append_printf(out, "%*s%s%*s", before, "", text, room - before + GAP, "");
        }
        end_line(out);
    }
}

static void add_table(GString *out, const Block *table)
{
    const guint columns = (guint)strlen(table->text);
    g_autofree guint *widths = g_new0(guint, columns);
    const guint total = fit_columns(table, widths, columns);
    FOR_EACH(const Strings *, row, table->rows) {
        add_row(out, row, table->text, widths);
        if (row_index == 0)
            add_rule(out, '-', total);
    }
}

char *document_to_text(const Document *document)
{
    GString *out = g_string_new(NULL);
    BlockKind previous = BLOCK_TITLE;
    Document *flat = document_flatten(document, FALSE);
    FOR_EACH(const Block *, block, flat) {
        if (out->len > 0 && !(block->kind == BLOCK_ITEM && previous == BLOCK_ITEM))
            g_string_append_c(out, '\n');
        if (block->kind == BLOCK_TABLE)
            add_table(out, block);
        else
            add_wrapped(out, block->text,
                        block->kind == BLOCK_ITEM   ? "* "
                        : block->kind == BLOCK_CODE ? "  "
                                                    : "");
        if (block->kind == BLOCK_TITLE || block->kind == BLOCK_HEADING)
            add_rule(out, block->kind == BLOCK_TITLE ? '=' : '~', width_of(block->text));
        previous = block->kind;
    }
    return g_string_free(out, FALSE);
}
