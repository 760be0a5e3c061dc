/* SPDX-License-Identifier: BSD-3-Clause */
#include "record.h"

#include <csv.h>

typedef struct {
    Strings *cells;
    gboolean by_blanks, ended;
} Record;

static void on_cell(void *text, size_t size G_GNUC_UNUSED, void *data)
{
    Record *record = data;
    if (text || !record->by_blanks)
        strings_add(record->cells, text ? g_strstrip(g_strdelimit(text, "\"", ' ')) : "");
}

static void on_end(int terminator G_GNUC_UNUSED, void *data)
{
    ((Record *)data)->ended = TRUE;
}

static guint parse(char **lines, char delimiter, char quote, Strings *cells)
{
    Record record = {cells, delimiter == ' ', FALSE};
    struct csv_parser parser;
    guint used = 0;
    g_ptr_array_set_size(cells, 0);
    csv_init(&parser, CSV_STRICT | CSV_REPALL_NL | CSV_APPEND_NULL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, delimiter);
    csv_set_quote(&parser, quote);
    for (gboolean sound = TRUE; sound && !record.ended && lines[used]; used++) {
        g_autofree char *line = g_strconcat(lines[used], "\n", NULL);
        g_strdelimit(line, record.by_blanks ? "\t" : "", ' ');
        /* A lone quote at the end is a ditto mark, and must not swallow the next row. */
        sound = csv_parse(&parser, line, strlen(line), on_cell, on_end, &record) == strlen(line) &&
                !g_str_has_suffix(line, (char[]){delimiter, '"', '\n', '\0'});
    }
    csv_free(&parser);
    return record.ended ? used : 0;
}

guint record_read(char **lines, char delimiter, Strings *cells)
{
    const char *first = *lines + strspn(*lines, " \t");
    const guint used =
        parse(*first == '#' ? (char *[]){*lines, NULL} : lines, delimiter, '"', cells);
    if (!used)
        parse(lines, delimiter, '\0', cells);
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (int)cells->len - 1);
    return used;
}
