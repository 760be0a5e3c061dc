/* SPDX-License-Identifier: BSD-3-Clause */
#include "revisions/rewrite.h"

#include "revisions/includes.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    TAB_WIDTH = 8,
    SHORTER_BY = sizeof "rte_" - 1
};

static gsize line_start(const char *text, gsize offset)
{
    while (offset > 0 && text[offset - 1] != '\n')
        offset--;
    return offset;
}

static guint column_of(const char *text, gsize offset)
{
    guint column = 0;
    for (gsize i = line_start(text, offset); i < offset; i++)
        column += text[i] == '\t' ? TAB_WIDTH - column % TAB_WIDTH : (text[i] & 0xc0) != 0x80;
    return column;
}

/* Replaces the blanks at an offset by those that reach a column, with tabs if they had any. */
static void pad_to(GString *line, gsize offset, guint column)
{
    const gsize length = strspn(line->str + offset, " \t");
    const gboolean has_tabs = memchr(line->str + offset, '\t', length) != NULL;
    g_string_erase(line, (gssize)offset, (gssize)length);
    for (guint at; (at = column_of(line->str, offset)) < column; offset++)
        g_string_insert_c(line, (gssize)offset,
                          has_tabs && at + TAB_WIDTH - at % TAB_WIDTH <= column ? '\t' : ' ');
}

static guint indent_of(const GString *line)
{
    return column_of(line->str, strspn(line->str, " \t"));
}

/* Whether its second line starts just after a bracket of its first. */
static gboolean is_aligned(const Call *call, const GString *second)
{
    const char *code = call->file->code;
    for (gsize at = call->open; code[at] && code[at] != '\n'; at++)
        if (code[at] == '(' && column_of(call->file->text, at + 1) == indent_of(second))
            return TRUE;
    return FALSE;
}

static void replace_call(const Call *call, GString *const *lines)
{
    const char *text = call->file->text;
    const guint first = call->facts->line - 1;
    g_string_erase(lines[first], (gssize)(call->start - line_start(text, call->start)), SHORTER_BY);
    if (call->last_line == call->facts->line || !is_aligned(call, lines[first + 1]))
        return;
    for (guint i = first + 1; i < call->last_line; i++)
        if (indent_of(lines[i]) > column_of(text, call->open))
            pad_to(lines[i], 0, indent_of(lines[i]) - SHORTER_BY);
}

/* A macro's backslashes stay in their column, unless they follow the code after one space. */
static void keep_backslash(const char *before, GString *line)
{
    const char *old = strrchr(before, '\\'), *end = strrchr(line->str, '\\');
    if (!old || old[1 + strspn(old + 1, "\r")] || g_str_equal(before, line->str) ||
        !g_regex_match_simple("(\\t|  )\\\\\\r?$", before, G_REGEX_RAW, 0))
        return;
    while (end > line->str && strchr(" \t", end[-1]))
        end--;
    pad_to(line, (gsize)(end - line->str), column_of(before, (gsize)(old - before)));
}

static void free_line(void *line)
{
    g_string_free(line, TRUE);
}

char *rewrite_to_memcpy(const CallFile *file, const GPtrArray *calls, Rewriting how)
{
    g_auto(GStrv) given = g_strsplit(file->text, "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(free_line);
    for (char **line = given; *line; line++)
        g_ptr_array_add(lines, g_string_new(*line));
    guint replaced = 0, first_line = 0;
    /* From the last, so that the offsets of the others still hold. */
    for (guint i = file->calls->len; i-- > 0;) {
        const Call *call = file->calls->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)calls, call, NULL))
            continue;
        replace_call(call, (GString *const *)lines->pdata);
        first_line = call->facts->line - 1;
        replaced++;
    }
    g_autoptr(Strings) edited = strings_new();
    for (guint i = 0; given[i]; i++) {
        GString *line = lines->pdata[i];
        keep_backslash(given[i], line);
        strings_add(edited, line->str);
    }
    if (replaced > 0)
        includes_mend(file, first_line, how == REWRITE_TIDILY && replaced == file->uses,
                      how == REWRITE_FOR_TRIAL, edited);
    return strings_join(edited, "\n");
}

char *rewrite_to_count(const CallFile *file, const GPtrArray *calls, const char *header)
{
    GString *text = g_string_new(file->text);
    for (guint i = file->calls->len, index; i-- > 0;) {
        const Call *call = file->calls->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)calls, call, &index))
            continue;
        g_string_erase(text, (gssize)call->start, strlen("rte_memcpy"));
        g_string_insert(text, (gssize)call->start, kept_printf("PKTPGO_CALL_%u", index));
    }
    g_string_insert(text,
                    g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0,
                    kept_printf("#include \"%s\"\n#line 1\n", header));
    return g_string_free(text, FALSE);
}
