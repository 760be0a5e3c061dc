/* SPDX-License-Identifier: BSD-3-Clause */
/* Finds the sizes and the weights in a CSV file, as people and spreadsheets save it. */
#include "base/files.h"
#include "histogram.h"

#include <csv.h>
#include <errno.h>

#define MAX_FILE_MIB 2
#define NO_COLUMN (-1)
#define EXPECTED "expected a pcap or pcapng capture, or a CSV histogram with rows like 60,7"
#define ROW_LABEL "^(|no\\.|id|index|time(stamp)?|frame\\.(number|time.*))$"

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

static guint parse_record(char **lines, char delimiter, char quote, Strings *cells)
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

/* Gives the cells of the record that starts at lines[0], trimmed and without empty ones at the end.
 * A space as the delimiter stands for any run of blanks. Returns how many lines the record has, or
 * 0 if a quote is stray: then it is one line, split without regard to quotes. */
static guint record_read(char **lines, char delimiter, Strings *cells)
{
    const char *first = *lines + strspn(*lines, " \t");
    const guint used =
        parse_record(*first == '#' ? (char *[]){*lines, NULL} : lines, delimiter, '"', cells);
    if (!used)
        parse_record(lines, delimiter, '\0', cells);
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (int)cells->len - 1);
    return used;
}

typedef struct {
    Table table;
    gboolean has_header;
    int size_column, weight_column;
    guint width; /* columns in the header, or else in the first row */
    /* Lines that were left out, although they may have been meant as data, or 0. */
    guint title_line;    /* one cell, just above the data */
    guint half_line;     /* a word and a number, just above the data */
    guint doubtful_line; /* a comment or a total that has a size */
} Sheet;

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static const char *cell_at(const Strings *cells, int column)
{
    return column >= 0 && (guint)column < cells->len ? cells->pdata[column] : "";
}

static guint count_numbers(const Strings *cells)
{
    guint numbers = 0;
    FOR_EACH(const char *, cell, cells)
        numbers += number_is_one(cell);
    return numbers;
}

/* A spreadsheet's error value, such as #REF!, is no comment, and must not vanish like one. */
static gboolean is_comment(const char *cell)
{
    return *cell == '#' ? !matches("^#([A-Z/0]+[!?]|N/A)", cell) : g_str_has_prefix(cell, "```");
}

/* The delimiter that gives the most rows with two numbers. Commas come late among equals, as they
 * may be decimal marks. */
static char find_delimiter(char **lines)
{
    g_autoptr(Strings) cells = strings_new();
    char best = ',';
    guint best_score = 0;
    for (const char *delimiter = ";\t|:, "; *delimiter; delimiter++) {
        guint score = 0;
        for (guint i = 0, used; i < 200 && lines[i]; i += MAX(used, 1)) {
            used = record_read(lines + i, *delimiter, cells);
            const guint numbers = is_comment(cell_at(cells, 0)) ? 0 : count_numbers(cells);
            /* Words between blanks are more likely a title than a row. */
            if (numbers >= 2 && (*delimiter != ' ' || numbers == cells->len))
                score += used ? 2 : 1;
        }
        best = score > best_score ? *delimiter : best;
        best_score = MAX(score, best_score);
    }
    for (guint i = 0; best_score == 0 && lines[i]; i++)
        if (g_ascii_isdigit(lines[i][0]) && strpbrk(lines[i], ";\t"))
            return *strpbrk(lines[i], ";\t");
    return best;
}

static int find_column(const Strings *cells, const char *pattern, int taken)
{
    FOR_EACH(const char *, cell, cells)
        if ((int)cell_index != taken && matches(pattern, cell) && !matches("cumul", cell))
            return (int)cell_index;
    return NO_COLUMN;
}

/* Any row of text above the numbers may be the header; the last that names a column is. */
static gboolean read_header(Sheet *sheet, const Strings *cells)
{
    int size = find_column(cells, "size|length|(?<![a-z])len(?![a-z])", NO_COLUMN);
    size = size != NO_COLUMN ? size : find_column(cells, "bytes|octets", NO_COLUMN);
    const int count =
        find_column(cells, "^(?!.*(%|percent|share)).*(count|packets|pkts|frames)", size);
    const int share = find_column(cells, "weight|share|percent|%|freq|fraction|ratio|prob", size);
    int weight = count != NO_COLUMN ? count : share;
    if (cells->len < 2 || (size == NO_COLUMN && weight == NO_COLUMN))
        return size != NO_COLUMN;
    if (cells->len == 2 && size == NO_COLUMN)
        size = 1 - weight;
    if (cells->len == 2 && !matches(ROW_LABEL, cell_at(cells, 0)))
        weight = 1 - size;
    sheet->has_header = cells->len == 2 || (size != NO_COLUMN && weight != NO_COLUMN);
    sheet->size_column = size;
    sheet->weight_column = weight;
    sheet->width = cells->len;
    sheet->table.weights_are_counts = count != NO_COLUMN;
    return TRUE;
}

/* Without a header there are sizes and weights, or sizes alone, after any empty columns. */
static gboolean assume_columns(Sheet *sheet, guint width, int first, GError **error)
{
    if (width - first > 2)
        return fail(error,
                    "%u columns are ambiguous; add a header row that calls two of them size and "
                    "count, and use semicolons if there are decimal commas",
                    width - first);
    sheet->size_column = first;
    sheet->weight_column = width - first == 2 ? first + 1 : NO_COLUMN;
    sheet->width = width;
    return TRUE;
}

/* A row that merely looks like data, such as 64-127,5, must be refused, not taken for a title. */
static gboolean starts_the_data(const Sheet *sheet, const Strings *cells, int first)
{
    const char *label = cell_at(cells, first);
    if (sheet->has_header)
        return count_numbers(cells) > 0 || matches("^[-+]?[0-9]", label);
    return number_is_one(label) || count_numbers(cells) >= 2 ||
           (matches("^[-+<>=]*[0-9]", label) && number_is_one(cell_at(cells, first + 1)));
}

/* Whether a row is a comment, a total, a title or the header. */
static gboolean passes_over(Sheet *sheet, const Strings *cells, int first, guint line)
{
    const char *label = cell_at(cells, first);
    const gboolean above = sheet->table.rows->len == 0;
    const gboolean total = g_ascii_isalpha(*label) && strchr("gts", g_ascii_tolower(*label)) &&
                           matches("^(grand )?(totals?|sum)\\b", label);
    if (total || is_comment(label)) {
        if (above && !count_numbers(cells) &&
            matches("^(total |# ?)(count|packets|weight|share|length)$", label))
            read_header(sheet, cells);
        if (sheet->has_header && number_is_one(cell_at(cells, sheet->size_column)) &&
            !matches("^[a-z]+( total)?\\W*$", label))
            sheet->doubtful_line = line;
        return TRUE;
    }
    if (!above || starts_the_data(sheet, cells, first))
        return FALSE;
    const gboolean names_a_column = read_header(sheet, cells);
    sheet->title_line = !names_a_column && cells->len == 1 ? line : 0;
    sheet->half_line = cells->len == 2 && count_numbers(cells) == 1 ? line : 0;
    return TRUE;
}

static gboolean read_row(Sheet *sheet, const Strings *cells, guint line, GError **error)
{
    int first = 0;
    while (!*cell_at(cells, first))
        first++;
    if (passes_over(sheet, cells, first, line))
        return TRUE;
    if (!sheet->has_header && sheet->half_line)
        return fail(error,
                    "line %u above is neither a header nor a size and a weight; correct it, or add "
                    "the header row size,count",
                    sheet->half_line);
    if (!sheet->has_header && !sheet->table.rows->len &&
        !assume_columns(sheet, cells->len, first, error))
        return FALSE;
    if (!sheet->has_header && first < sheet->size_column)
        return fail(error, "the rows above start with an empty cell; fill in their sizes");
    if (cells->len > sheet->width)
        return fail(error,
                    "%u columns, where the rows above have %u, are ambiguous; if a comma is part "
                    "of a number, quote it or use semicolons between the columns",
                    cells->len, sheet->width);
    table_add(&sheet->table, line, cell_at(cells, sheet->size_column),
              sheet->weight_column == NO_COLUMN ? "1" : cell_at(cells, sheet->weight_column));
    return TRUE;
}

static gboolean read_sheet(Sheet *sheet, const char *bytes, gsize size, GError **error)
{
    g_autofree char *text = text_decode(bytes, size);
    if (!text)
        return fail(error, "this is a binary file of another kind; " EXPECTED);
    if (strlen(text) > MAX_FILE_MIB << 20)
        return fail(error, "a histogram may have up to %d MiB; give one row for each size",
                    MAX_FILE_MIB);
    /* Only digits and a few English words matter, so any encoding that extends ASCII will do. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", valid, G_REGEX_RAW, 0);
    g_autoptr(Strings) cells = strings_new();
    const char delimiter = find_delimiter(lines);
    sheet->table.suggests_point = delimiter == ',';
    for (guint i = 0, used; lines[i]; i += MAX(used, 1)) {
        used = record_read(lines + i, delimiter, cells);
        if (cells->len > 0 && !read_row(sheet, cells, i + 1, error))
            return fail_within(error, "line %u: ", i + 1);
    }
    return sheet->table.rows->len > 0 || fail(error, "no packet sizes found; " EXPECTED);
}

Traffic *csv_read(FILE *file, GError **error)
{
    /* UTF-16 takes two bytes a letter, and one letter more shows that the file is too long. */
    const gsize capacity = (2 * MAX_FILE_MIB << 20) + 4;
    g_autofree char *bytes = g_malloc(capacity);
    const gsize size = fread(bytes, 1, capacity, file);
    const gboolean whole = !ferror(file) || fail(error, "%s", g_strerror(errno));
    fclose(file);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Sheet sheet = {.table.rows = rows};
    if (!whole || !read_sheet(&sheet, bytes, size, error))
        return NULL;
    Traffic *traffic = table_to_traffic(&sheet.table, "csv", error);
    if (traffic && sheet.weight_column == NO_COLUMN)
        histogram_warn(traffic, "there is no column of weights, so each row counts as one packet");
    const guint doubtful = sheet.width == 1 ? sheet.title_line : sheet.doubtful_line;
    if (traffic && doubtful)
        histogram_warn(traffic, "line %u is left out, as a title, a comment or a total", doubtful);
    return traffic;
}
