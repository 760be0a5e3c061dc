/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/markup.h"

void markup_add(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(markup ? markup : "", -1);
    g_string_append(out, valid);
}

const char *markup_verdict_class(const char *verdict)
{
    return verdict ? verdict : "plain";
}
