/* SPDX-License-Identifier: BSD-3-Clause */
#include "number.h"

#include <math.h>

#define GAP "[ '\u00a0\u202f\u2009\u2019]"
#define GAPS_AND_UNIT "(?<=.)" GAP "(?=[0-9]{3}(?![0-9]))|" GAP "?(%|b|bytes?)?\\z"
#define NUMBER                                                                                     \
    "^[-+]?(([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]+)(\\.[0-9]*)?|\\.[0-9]+)(e[-+]?[0-9]+)?\\z"
#define LONGEST 64

static double read_by_point(const GRegex *form, const char *digits)
{
    g_auto(GStrv) groups = g_strsplit(digits, ",", -1);
    g_autofree char *plain = g_strjoinv("", groups);
    return g_regex_match(form, digits, 0, NULL) ? g_ascii_strtod(plain, NULL) : NAN;
}

Number number_scan(const char *text)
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
