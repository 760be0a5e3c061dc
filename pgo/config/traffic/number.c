/* SPDX-License-Identifier: BSD-3-Clause */
/* Telling decimal marks from thousands separators. */
#include "number.h"

#include <string.h>

#define DIGITS "0123456789"

static char other_mark(char mark)
{
    return mark == '.' ? ',' : '.';
}

/* Returns the length of a space or apostrophe such as stands between thousands, or 0. */
static size_t gap_length(const char *text)
{
    static const char *const gaps[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};

    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (g_str_has_prefix(text, gaps[i]))
            return strlen(gaps[i]);
    return 0;
}

static gboolean is_unit(const char *text)
{
    static const char *const units[] = {"", "%", "b", "byte", "bytes"};

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(text, units[i]) == 0)
            return TRUE;
    return FALSE;
}

/* Whether `digits` is a well-formed number when `mark` is the decimal mark. */
static gboolean fits_mark(const char *digits, char mark)
{
    const char *start = digits + (*digits == '-' || *digits == '+');
    size_t leading = strspn(start, DIGITS);
    const char *rest = start + leading;

    if (leading >= 1 && leading <= 3 && *start != '0')
        while (*rest == other_mark(mark) && strspn(rest + 1, DIGITS) == 3)
            rest += 4;
    if (*rest == mark && (leading > 0 || g_ascii_isdigit(rest[1])))
        rest += 1 + strspn(rest + 1, DIGITS);
    if (rest == start)
        return FALSE;
    if (g_ascii_tolower(*rest) != 'e')
        return *rest == '\0';
    rest += 1 + (rest[1] == '-' || rest[1] == '+');
    return *rest != '\0' && rest[strspn(rest, DIGITS)] == '\0';
}

static gboolean take_digits(const char *text, Number *number)
{
    size_t length = 0;

    while (!is_unit(text + gap_length(text))) {
        size_t gap = gap_length(text);

        if (gap > 0 && length > 0 && strspn(text + gap, DIGITS) == 3)
            text += gap;
        if (length == sizeof(number->digits) - 1)
            return FALSE;
        number->digits[length++] = *text++;
    }
    number->digits[length] = '\0';
    number->percent = strchr(text, '%') != NULL;
    return TRUE;
}

gboolean number_scan(const char *text, gboolean whole, Number *number)
{
    if (!take_digits(text, number))
        return FALSE;

    gboolean point = fits_mark(number->digits, '.');
    gboolean comma = fits_mark(number->digits, ',');
    const char *mark = strpbrk(number->digits, ".,");

    if (!mark)
        number->decimal_mark = MARK_IRRELEVANT;
    else if (point != comma)
        number->decimal_mark = point ? '.' : ',';
    else if (number->percent || strpbrk(mark, "eE"))
        number->decimal_mark = *mark;
    else if (whole && strcmp(mark + 1, "000") != 0)
        number->decimal_mark = other_mark(*mark);
    else
        number->decimal_mark = MARK_AMBIGUOUS;
    return point || comma;
}

double number_value(const Number *number, char decimal_mark)
{
    char mark = number->decimal_mark == MARK_AMBIGUOUS ? decimal_mark : number->decimal_mark;
    char plain[sizeof(number->digits)];
    size_t length = 0;

    for (const char *digit = number->digits; *digit; digit++)
        if (*digit != other_mark(mark))
            plain[length++] = *digit == mark ? '.' : *digit;
    plain[length] = '\0';
    return g_ascii_strtod(plain, NULL);
}
