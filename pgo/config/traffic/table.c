/* SPDX-License-Identifier: BSD-3-Clause */
/* Checks sizes and weights, from a file or a list, and turns them into a histogram. */

#include "histogram.h"

#include <math.h>
#include <size_list.h>

#define GAP "[ '\u00a0\u202f\u2009\u2019]"
#define GAPS_AND_UNIT "(?<=.)" GAP "(?=[0-9]{3}(?![0-9]))|" GAP "?(%|b|bytes?)?\\z"
#define NUMBER                                                                                     \
    "^[-+]?(([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]+)(\\.[0-9]*)?|\\.[0-9]+)(e[-+]?[0-9]+)?\\z"
#define LONGEST 64

/* Its value if the decimal mark is a point, and if it is a comma; NAN where it would be none. */
typedef struct {
    double by_point, by_comma;
} Number;

static double read_by_point(const GRegex *form, const char *digits)
{
    g_auto(GStrv) groups = g_strsplit(digits, ",", -1);
    g_autofree char *plain = g_strjoinv("", groups);
    return g_regex_match(form, digits, 0, NULL) ? g_ascii_strtod(plain, NULL) : NAN;
}

static Number number_scan(const char *text)
{
    static GRegex *extras, *form;
    if (g_once_init_enter(&form)) {
        extras = g_regex_new(GAPS_AND_UNIT, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
        g_once_init_leave(&form, g_regex_new(NUMBER, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL));
    }
    if (!*text || strlen(text) > LONGEST)
        return (Number){NAN, NAN};
    if (!text[strspn(text, "0123456789")]) /* most are, and this is far quicker */
        return (Number){g_ascii_strtod(text, NULL), g_ascii_strtod(text, NULL)};
    g_autofree char *digits = g_regex_replace_literal(extras, text, -1, 0, "", 0, NULL);
    Number number = {.by_point = read_by_point(form, digits)};
    for (char *mark = digits; (mark = strpbrk(mark, ".,")); mark++)
        *mark = *mark == '.' ? ',' : '.';
    number.by_comma = read_by_point(form, digits);
    /* Nobody groups the thousands of a percentage, or before an exponent. */
    if (islessgreater(number.by_point, number.by_comma) &&
        (strchr(text, '%') || strpbrk(digits, "eE")))
        *(strchr(text, '.') ? &number.by_comma : &number.by_point) = NAN;
    return number;
}

gboolean number_is_one(const char *text)
{
    const Number number = number_scan(text);
    return !isnan(number.by_point) || !isnan(number.by_comma);
}

/* Doubles count exactly up to here, and so do readers of JSON. */
#define MOST_TOTAL 9e15
#define LEAST_WEIGHT 1e-30

enum {
    POINT = 1,
    COMMA = 2
};

typedef struct {
    Number number;
    char text[32]; /* its start, safe to print */
    gboolean is_percentage;
} Cell;

typedef struct {
    Cell size, weight;
    guint line;
} Row;

static Cell cell_from(const char *text)
{
    Cell cell = {number_scan(text), "", strchr(text, '%') != NULL};
    const char *end;
    g_strlcpy(cell.text, text, sizeof cell.text);
    g_utf8_validate(cell.text, -1, &end);
    cell.text[end - cell.text] = '\0';
    for (char *letter = cell.text; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;
    return cell;
}

void table_add(Table *table, guint line, const char *size, const char *weight)
{
    const Row row = {cell_from(size), cell_from(weight), line};
    g_ptr_array_add(table->rows, g_memdup2(&row, sizeof row));
}

/* The decimal mark that a number shows, if any. If it is known to be whole, 1.514 shows a comma. */
static int mark_shown(Number number, gboolean whole)
{
    const gboolean either = islessgreater(number.by_point, number.by_comma);
    const gboolean point =
        whole && either ? fmod(number.by_point, 1) == 0 : !isnan(number.by_point);
    const gboolean comma =
        whole && either ? fmod(number.by_comma, 1) == 0 : !isnan(number.by_comma);
    return point == comma ? 0 : point ? POINT : COMMA;
}

static int marks_shown(const Table *table)
{
    int marks = 0, if_counts = 0;
    FOR_EACH(const Row *, row, table->rows) {
        marks |= mark_shown(row->size.number, TRUE) | mark_shown(row->weight.number, FALSE);
        if_counts |= mark_shown(row->weight.number, TRUE);
    }
    return marks || table->suggests_point || !table->weights_are_counts ? marks : if_counts;
}

static gboolean read_cell(const Table *table, int marks, const char *what, const Cell *cell,
                          double *value, GError **error)
{
    const Number number = cell->number;
    if (!marks && table->suggests_point && strchr(cell->text, '.'))
        marks = POINT;
    if (!*cell->text)
        return fail(error, "the %s is missing", what);
    if (islessgreater(number.by_point, number.by_comma) && marks != POINT && marks != COMMA)
        return fail(error,
                    "the %s \"%s\" is ambiguous: it may have decimals or a thousands separator; "
                    "drop the separator, or add a zero to the decimals",
                    what, cell->text);
    const int own = mark_shown(number, FALSE);
    *value = (own ? own : marks) == COMMA ? number.by_comma : number.by_point;
    if (isnan(*value))
        return fail(error, "the %s \"%s\" is not a single number", what, cell->text);
    return *value >= 0 || fail(error, "the %s %s is negative", what, cell->text);
}

static gboolean add_row(Traffic *traffic, const Table *table, int marks, const Row *row,
                        GError **error)
{
    double size = 0, weight = 0;
    if (!read_cell(table, marks, "size", &row->size, &size, error) ||
        !read_cell(table, marks, "weight", &row->weight, &weight, error))
        return FALSE;
    if (size < 1 || size > TRAFFIC_MAX_SIZE || size != floor(size) || row->size.is_percentage)
        return fail(error, "the size %s is not a whole number of bytes from 1 to %d",
                    row->size.text, TRAFFIC_MAX_SIZE);
    if (traffic->total + weight > MOST_TOTAL)
        return fail(error, "the weight %s is too large: all together may come to %g",
                    row->weight.text, MOST_TOTAL);
    if (weight > 0 && weight < LEAST_WEIGHT)
        return fail(error, "the weight %s is too small: write 0, or at least %g", row->weight.text,
                    LEAST_WEIGHT);
    histogram_add(traffic, (guint)size, weight);
    return TRUE;
}

static gboolean add_rows(Traffic *traffic, const Table *table, GError **error)
{
    const int marks = marks_shown(table);
    gboolean percentages = FALSE, others = FALSE;
    FOR_EACH(const Row *, row, table->rows) {
        const double before = traffic->total;
        if (!add_row(traffic, table, marks, row, error))
            return row->line > 0 && fail_within(error, "line %u: ", row->line);
        percentages |= row->weight.is_percentage;
        others |= !row->weight.is_percentage && traffic->total > before;
    }
    if (percentages && others)
        return fail(error, "some weights are percentages and some are not; write them all alike");
    return traffic->total > 0 || fail(error, "every weight is 0; give at least one size a weight");
}

Traffic *table_to_traffic(const Table *table, const char *format, GError **error)
{
    Traffic *traffic = histogram_new(format);
    if (!add_rows(traffic, table, error))
        return NULL;
    histogram_make_whole(traffic);
    return traffic;
}

/* "60:0,5", "1,514" and "1 514": a separator that may as well be part of a number. */
#define DOUBTFUL                                                                                   \
    "([0-9]+\\s*:\\s*[0-9]+,[0-9]+(?![0-9.]|\\s*(B\\s*)?:)|"                                       \
    "(?<![0-9:.])(?<!: )[1-9][, ][0-9]{3}(?![0-9]))"

static const char *add_item(void *table, const char *size, const char *weight)
{
    table_add(table, 0, size, weight);
    return NULL;
}

Traffic *traffic_parse_list(const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\p{Zs}", valid, 0, 0); /* no-break spaces too */
    g_autofree char *list = g_strjoinv(" ", words);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Table table = {.rows = rows, .suggests_point = !strchr(list, ';')};
    g_autofree char *doubtful = table.suggests_point ? text_match(list, DOUBTFUL) : NULL;
    g_autofree char *problem = size_list_parse(list, add_item, &table);
    if (doubtful)
        (void)fail(error,
                   "\"%s\" is ambiguous: it may be one item or two; write numbers like 1514 and "
                   "0.5, or put semicolons between the items",
                   doubtful);
    else if (problem)
        (void)fail(error, "%s", problem);
    return doubtful || problem ? NULL : table_to_traffic(&table, "list", error);
}
