/* SPDX-License-Identifier: BSD-3-Clause */
/* Checks sizes and weights, and turns them into a histogram. */
#include "table.h"

#include "histogram.h"
#include "number.h"

#include <math.h>
#include <string.h>

#define EXCERPT_LENGTH 40
#define LEAST_WEIGHT 1e-30

typedef struct {
    const char *size;
    const char *weight;
    guint line;
} Row;

Table *table_new(void)
{
    Table *table = g_new0(Table, 1);

    table->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    table->texts = g_string_chunk_new(4096);
    return table;
}

void table_free(Table *table)
{
    g_array_unref(table->rows);
    g_string_chunk_free(table->texts);
    g_free(table);
}

void table_add(Table *table, guint line, const char *size, const char *weight)
{
    Row row = {g_string_chunk_insert(table->texts, size),
               g_string_chunk_insert(table->texts, weight), line};

    g_array_append_val(table->rows, row);
}

char *table_excerpt(const char *text)
{
    char *excerpt = g_utf8_make_valid(text, MIN(strlen(text), EXCERPT_LENGTH));

    for (char *letter = excerpt; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    return excerpt;
}

static void note_mark(const char *text, gboolean whole, char *mark)
{
    Number number;

    if (!number_scan(text, whole, &number) || number.decimal_mark == MARK_IRRELEVANT ||
        number.decimal_mark == MARK_AMBIGUOUS)
        return;
    *mark = *mark == 0 || *mark == number.decimal_mark ? number.decimal_mark : MARK_AMBIGUOUS;
}

/* The decimal mark on which all numbers agree that show one. */
static char find_decimal_mark(const Table *table)
{
    char mark = 0;

    for (guint i = 0; i < table->rows->len; i++) {
        note_mark(g_array_index(table->rows, Row, i).size, TRUE, &mark);
        note_mark(g_array_index(table->rows, Row, i).weight, FALSE, &mark);
    }
    if (mark == 0 && table->usual_mark == 0 && table->weights_are_counts)
        for (guint i = 0; i < table->rows->len; i++)
            note_mark(g_array_index(table->rows, Row, i).weight, TRUE, &mark);
    return mark;
}

typedef struct {
    char found_mark;
    char usual_mark;
    guint percentages;
} Reading;

static gboolean read_number(Reading *reading, const char *what, const char *text, double *value,
                            GError **error)
{
    g_autofree char *shown = table_excerpt(text);
    char mark = reading->found_mark;
    Number number;

    if (*text == '\0')
        return traffic_fail(error, "the %s is missing", what);
    if (!number_scan(text, FALSE, &number))
        return traffic_fail(error, "the %s \"%s\" is not a single number", what, shown);
    if (mark == 0 && reading->usual_mark && strchr(text, reading->usual_mark))
        mark = reading->usual_mark;
    if (number.decimal_mark == MARK_AMBIGUOUS && mark != '.' && mark != ',')
        return traffic_fail(error,
                            "the %s \"%s\" is ambiguous: it may have decimals or a thousands "
                            "separator; drop the separator, or add a zero to the decimals",
                            what, shown);
    *value = number_value(&number, mark);
    reading->percentages += number.percent;
    if (*value < 0)
        return traffic_fail(error, "the %s %s is negative", what, shown);
    return TRUE;
}

static gboolean add_row(Traffic *traffic, Reading *reading, const Row *row, GError **error)
{
    double size = 0, weight = 0;

    if (!read_number(reading, "size", row->size, &size, error) ||
        !read_number(reading, "weight", row->weight, &weight, error))
        return FALSE;
    if (size < 1 || size > TRAFFIC_MAX_SIZE || size != floor(size) || strchr(row->size, '%'))
        return traffic_fail(error, "the size %s is not a whole number of bytes from 1 to %d",
                            row->size, TRAFFIC_MAX_SIZE);
    if (traffic->total + weight > TRAFFIC_MAX_TOTAL)
        return traffic_fail(error, "the weight %s is too large: all together may come to %g",
                            row->weight, TRAFFIC_MAX_TOTAL);
    if (weight > 0 && weight < LEAST_WEIGHT)
        return traffic_fail(error, "the weight %s is too small: write 0, or at least %g",
                            row->weight, LEAST_WEIGHT);
    histogram_add(traffic, (guint)size, weight);
    return TRUE;
}

Traffic *table_to_traffic(const Table *table, const char *format, GError **error)
{
    g_autoptr(Traffic) traffic = histogram_new(format);
    Reading reading = {.found_mark = find_decimal_mark(table), .usual_mark = table->usual_mark};
    guint plain_weights = 0;

    for (guint i = 0; i < table->rows->len; i++) {
        const Row *row = &g_array_index(table->rows, Row, i);
        guint percentages = reading.percentages;
        double total = traffic->total;

        if (!add_row(traffic, &reading, row, error)) {
            if (row->line > 0)
                g_prefix_error(error, "line %u: ", row->line);
            return NULL;
        }
        plain_weights += reading.percentages == percentages && traffic->total > total;
    }
    if (reading.percentages > 0 && plain_weights > 0) {
        traffic_fail(error, "some weights are percentages and some are not; write them all alike");
        return NULL;
    }
    if (traffic->total == 0) {
        traffic_fail(error, "every weight is 0; give at least one size a weight");
        return NULL;
    }
    histogram_make_whole(traffic);
    return g_steal_pointer(&traffic);
}
