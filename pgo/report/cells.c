/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/cells.h"

static void add_cell(Block *table, Estimate estimate, const char *interval)
{
    static const char MARKS[] = {[VERDICT_UNCLEAR] = '?',
                                 [VERDICT_SAME] = '=',
                                 [VERDICT_FASTER] = '+',
                                 [VERDICT_SLOWER] = '-'};
    Strings *cells = table->rows->pdata[table->rows->len - 1];
    if (!estimate.ratio) {
        strings_add(cells, "");
        return;
    }
    strings_addf(cells, "%.3f%c%s", estimate.ratio, MARKS[estimate.verdict], interval);
    table_mark(table, verdict_name(estimate.verdict));
}

void table_add_ratio(Block *table, Estimate estimate)
{
    add_cell(table, estimate, "");
}

void table_add_estimate(Block *table, Estimate estimate)
{
    add_cell(table, estimate, kept_printf(" (%.3f-%.3f)", estimate.low, estimate.high));
}

void table_add_estimate_row(Block *table, const char *const *first, Estimate estimate,
                            const char *remark)
{
    Strings *cells = table_start_row(table, first);
    strings_add(cells, estimate.ratio ? kept_printf("%.3f", estimate.ratio) : "");
    strings_add(cells, estimate.ratio ? kept_printf("%.3f-%.3f", estimate.low, estimate.high) : "");
    strings_add_all(cells, WORDS(remark));
}

double percent(double ratio)
{
    return 100 * (ratio - 1);
}

static const char *join(const GPtrArray *texts, const char *separator, const char *last_separator)
{
    GString *all = g_string_new(NULL);
    FOR_EACH(const char *, text, texts) {
        if (text_index > 0)
            g_string_append(all, text_index + 1 < texts->len ? separator : last_separator);
        g_string_append(all, text);
    }
    return kept_take(g_string_free(all, FALSE));
}

const char *joined(const GPtrArray *texts, const char *separator)
{
    return join(texts, separator, separator);
}

const char *list_in_words(const GPtrArray *texts)
{
    return join(texts, ", ", " and ");
}

const char *copy_in_words(const char *copy)
{
    return g_str_equal(copy, "rte") ? "rte_memcpy" : g_str_equal(copy, "cc") ? "memcpy" : copy;
}
