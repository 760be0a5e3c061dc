/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads a size histogram from CSV, in the dialects that people and spreadsheets save. */
#include "histogram.h"
#include "number.h"
#include "readers.h"
#include "table.h"

#include <errno.h>
#include <string.h>

#define MAX_FILE_MIB 2
#define MAX_FILE_BYTES (MAX_FILE_MIB << 20)
#define NO_COLUMN (-1)
#define EXPECTED "expected a pcap or pcapng capture, or a CSV histogram with rows like 60,7"

typedef struct {
    Table *table;
    char delimiter; /* a space stands for any run of blanks */
    gboolean has_header;
    int size_column;
    int weight_column;
    guint width;         /* columns in the header, or else in the first row */
    guint doubtful_line; /* the row just above, if it had a number but was taken for a title */
} Sheet;

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean is_number(const char *text)
{
    Number number;

    return number_scan(text, FALSE, &number);
}

/* Takes one field off the front of `line`, without its quotes and the space around it. */
static char *take_field(const char **line, char delimiter)
{
    GString *field = g_string_new(NULL);
    gboolean quoted = FALSE;
    const char *at = *line;

    while (*at == ' ' || (*at == '\t' && delimiter != '\t'))
        at++;
    for (; *at && (quoted || (*at != delimiter && (delimiter != ' ' || *at != '\t'))); at++) {
        if (*at == '"')
            quoted = !quoted;
        else
            g_string_append_c(field, *at);
    }
    *line = *at ? at + 1 : NULL;
    return g_strstrip(g_string_free(field, FALSE));
}

/* Empty fields at the end are left out. */
static GPtrArray *split_fields(const char *line, char delimiter)
{
    GPtrArray *fields = g_ptr_array_new_with_free_func(g_free);

    while (line)
        g_ptr_array_add(fields, take_field(&line, delimiter));
    while (fields->len > 0 && *(char *)fields->pdata[fields->len - 1] == '\0')
        g_ptr_array_remove_index(fields, fields->len - 1);
    return fields;
}

static const char *field_at(const GPtrArray *fields, int column)
{
    return column >= 0 && (guint)column < fields->len ? fields->pdata[column] : "";
}

static int first_filled(const GPtrArray *fields)
{
    int column = 0;

    while ((guint)column < fields->len && *field_at(fields, column) == '\0')
        column++;
    return column;
}

static guint count_numbers(const GPtrArray *fields)
{
    guint numbers = 0;

    for (guint i = 0; i < fields->len; i++)
        numbers += is_number(fields->pdata[i]);
    return numbers;
}

/* A spreadsheet's error value, such as #REF!, is no comment, and must not vanish like one. */
static gboolean is_comment(const char *line)
{
    line += strspn(line, " \t\"");
    if (*line == '#')
        return !matches("^#([A-Z/0]+[!?]|N/A)", line);
    return g_str_has_prefix(line, "```");
}

/* The delimiter that gives the most rows with two numbers. Commas come late among equals, as they
 * may be decimal marks. */
static char find_delimiter(char **lines)
{
    char best = ',';
    guint best_rows = 0;

    for (const char *delimiter = ";\t|:, "; *delimiter; delimiter++) {
        guint rows = 0;

        for (guint i = 0; lines[i] && i < 200; i++) {
            g_autoptr(GPtrArray) fields = split_fields(lines[i], *delimiter);
            guint numbers = is_comment(lines[i]) ? 0 : count_numbers(fields);

            /* Words between blanks are more likely a title than a row. */
            rows += numbers >= 2 && (*delimiter != ' ' || numbers == fields->len);
        }
        if (rows > best_rows) {
            best = *delimiter;
            best_rows = rows;
        }
    }
    for (guint i = 0; best_rows == 0 && lines[i]; i++)
        if (g_ascii_isdigit(lines[i][0]) && strpbrk(lines[i], ";\t"))
            return *strpbrk(lines[i], ";\t");
    return best;
}

static int find_column(const GPtrArray *fields, const char *pattern, int taken)
{
    for (int column = 0; (guint)column < fields->len; column++)
        if (column != taken && matches(pattern, fields->pdata[column]) &&
            !matches("cumul", fields->pdata[column]))
            return column;
    return NO_COLUMN;
}

/* Any row of text above the numbers may be the header; the last that names a column is. */
static void read_header(Sheet *sheet, const GPtrArray *fields)
{
    int size = find_column(fields, "size|length|(?<![a-z])len(?![a-z])", NO_COLUMN);

    if (size == NO_COLUMN)
        size = find_column(fields, "bytes|octets", NO_COLUMN);

    int count = find_column(fields, "^(?!.*(%|percent|share)).*(count|packets|pkts|frames)", size);
    int share = find_column(fields, "weight|share|percent|%|freq|fraction|ratio|prob", size);
    int weight = count != NO_COLUMN ? count : share;

    if (fields->len < 2 || (size == NO_COLUMN && weight == NO_COLUMN))
        return;
    if (fields->len == 2 && size == NO_COLUMN)
        size = 1 - weight;
    if (fields->len == 2 && weight == NO_COLUMN)
        weight = 1 - size;
    sheet->has_header = size != NO_COLUMN && weight != NO_COLUMN;
    sheet->size_column = size;
    sheet->weight_column = weight;
    sheet->width = fields->len;
    sheet->table->weights_are_counts = count != NO_COLUMN;
}

/* Without a header there are sizes and weights, or sizes alone, after any empty columns. */
static gboolean assume_columns(Sheet *sheet, const GPtrArray *fields, GError **error)
{
    int first = first_filled(fields);

    if (sheet->doubtful_line > 0)
        return traffic_fail(error,
                            "line %u above is neither a header nor a size and a weight; correct "
                            "it, or add the header row size,count",
                            sheet->doubtful_line);
    if (fields->len - first > 2)
        return traffic_fail(error,
                            "%u columns are ambiguous; add a header row that calls two of them "
                            "size and count, and use semicolons if there are decimal commas",
                            fields->len - first);
    sheet->size_column = first;
    sheet->weight_column = fields->len - first == 2 ? first + 1 : NO_COLUMN;
    sheet->width = fields->len;
    return TRUE;
}

/* A row that merely looks like data, such as 64-127,5, must be refused and not taken for a title.
 */
static gboolean starts_the_data(const Sheet *sheet, const GPtrArray *fields)
{
    int first = first_filled(fields);

    if (sheet->has_header)
        return count_numbers(fields) > 0 || matches("^[-+]?[0-9]", fields->pdata[first]);
    return is_number(fields->pdata[first]) || count_numbers(fields) >= 2 ||
           (matches("^[-+<>=]*[0-9]", fields->pdata[first]) &&
            is_number(field_at(fields, first + 1)));
}

static gboolean is_total(const GPtrArray *fields)
{
    const char *label = field_at(fields, first_filled(fields));

    return g_ascii_isalpha(*label) && matches("^(grand )?(totals?|sum)\\b", label);
}

static gboolean read_row(Sheet *sheet, const GPtrArray *fields, guint line, GError **error)
{
    if (sheet->table->rows->len == 0) {
        if (!starts_the_data(sheet, fields)) {
            read_header(sheet, fields);
            sheet->doubtful_line = fields->len == 2 && count_numbers(fields) == 1 ? line : 0;
            return TRUE;
        }
        if (!sheet->has_header && !assume_columns(sheet, fields, error))
            return FALSE;
    }
    if (!sheet->has_header && first_filled(fields) < sheet->size_column)
        return traffic_fail(error, "the rows above start with an empty cell; fill in their sizes");
    if (fields->len > sheet->width)
        return traffic_fail(error,
                            "%u columns, where the rows above have %u, are ambiguous; if a comma "
                            "is part of a number, quote it or use semicolons between the columns",
                            fields->len, sheet->width);
    table_add(sheet->table, line, field_at(fields, sheet->size_column),
              sheet->weight_column == NO_COLUMN ? "1" : field_at(fields, sheet->weight_column));
    return TRUE;
}

static Traffic *read_lines(char **lines, GError **error)
{
    g_autoptr(Table) table = table_new();
    Sheet sheet = {.table = table, .delimiter = find_delimiter(lines)};

    table->usual_mark = sheet.delimiter == ',' ? '.' : 0;
    for (guint i = 0; lines[i]; i++) {
        g_autoptr(GPtrArray) fields = split_fields(lines[i], sheet.delimiter);

        if (fields->len == 0 || is_comment(lines[i]) || is_total(fields))
            continue;
        if (!read_row(&sheet, fields, i + 1, error)) {
            g_prefix_error(error, "line %u: ", i + 1);
            return NULL;
        }
    }
    if (table->rows->len == 0) {
        traffic_fail(error, "no packet sizes found; " EXPECTED);
        return NULL;
    }

    Traffic *traffic = table_to_traffic(table, "csv", error);
    if (traffic && sheet.weight_column == NO_COLUMN)
        histogram_warn(traffic, "there is no column of weights, so each row counts as one packet");
    return traffic;
}

/* Only digits and a few English words matter, so any encoding that extends ASCII will do. */
static char *decode(const char *bytes, gsize length, GError **error)
{
    g_autofree char *converted = NULL;

    if (g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff")) {
        gsize converted_length = 0;

        converted = g_convert(bytes, length, "UTF-8", "UTF-16", NULL, &converted_length, error);
        if (!converted)
            return NULL;
        bytes = converted;
        length = converted_length;
    }
    if (memchr(bytes, '\0', length)) {
        traffic_fail(error, "this is a binary file of another kind; " EXPECTED);
        return NULL;
    }
    if (length > MAX_FILE_BYTES) {
        traffic_fail(error, "a histogram may have up to %d MiB; give one row for each size",
                     MAX_FILE_MIB);
        return NULL;
    }
    return g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0), -1);
}

Traffic *csv_read(FILE *file, GError **error)
{
    /* UTF-16 takes two bytes a letter, and one letter more shows that the file is too long. */
    const gsize capacity = 2 * MAX_FILE_BYTES + 4;
    g_autofree char *bytes = g_malloc0(capacity + 1);
    gsize length = fread(bytes, 1, capacity, file);
    int cause = ferror(file) ? errno : 0;

    fclose(file);
    if (cause) {
        traffic_fail(error, "%s", g_strerror(cause));
        return NULL;
    }

    g_autofree char *text = decode(bytes, length, error);
    if (!text)
        return NULL;

    g_auto(GStrv) lines = g_strsplit(text, strchr(text, '\n') ? "\n" : "\r", -1);
    return read_lines(lines, error);
}
