/* SPDX-License-Identifier: BSD-3-Clause */
/* Numbers as people and spreadsheets write them: 1514, 1,514, 1 514, 58,3 %, 1.5E+06, 64 B. */
#ifndef TRAFFIC_NUMBER_H
#define TRAFFIC_NUMBER_H

#include <glib.h>

/* A number's decimal mark: '.', ',' or one of these. */
enum {
    MARK_IRRELEVANT = 0,
    MARK_AMBIGUOUS = '?'
};

typedef struct {
    char digits[48]; /* without spaces and unit */
    char decimal_mark;
    gboolean percent;
} Number;

/* Returns FALSE if `text` is no number. If it is known to be `whole`, then 1.514 means 1514. */
gboolean number_scan(const char *text, gboolean whole, Number *number);

/* `decimal_mark` decides, if the number itself leaves that open. */
double number_value(const Number *number, char decimal_mark);

#endif
