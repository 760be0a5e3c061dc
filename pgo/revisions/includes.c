/* SPDX-License-Identifier: BSD-3-Clause */
#include "revisions/includes.h"

#define RTE_MEMCPY_H "^\\s*#\\s*include\\s*[<\"](.*/)?rte_memcpy\\.h[>\"]"
#define STRING_H "^\\s*#\\s*include\\s*[<\"](string\\.h|cstring)[>\"]"
#define BEFORE_STRING_H                                                                            \
    "^#\\s*include\\s*<(assert|ctype|errno|fcntl|inttypes|limits|math|signal|std\\w+)\\.h>"

static gboolean matches(const char *pattern, const char *line)
{
    return g_regex_match_simple(pattern, line, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

gboolean includes_have_rte_memcpy(const CallFile *file)
{
    return matches(RTE_MEMCPY_H, file->text);
}

/* The line after the opening comments, and after a header's guard. */
static guint skip_opening(char *const *code)
{
    guint line = 0;
    while (code[line] && !matches("[^\\s\\x80-\\xff]", code[line]))
        line++;
    if (code[line] && matches("#\\s*pragma\\s+once", code[line]))
        return line + 1;
    const char *guard =
        code[line] ? kept_take(text_match(code[line], "#\\s*ifndef\\s+(\\w+)")) : NULL;
    return guard && code[line + 1] && !g_str_has_suffix(guard, "_SOURCE") &&
                   matches(kept_printf("#\\s*define\\s+%s\\b", guard), code[line + 1])
               ? line + 2
               : line;
}

/* The line before which <string.h> goes: after the C library's headers that sort before it, or else
 * before DPDK's, or else after the others. -1 if it is there. Conditional lines do not count. */
static gint place_for_string_h(const CallFile *file, const Strings *lines, guint above)
{
    g_auto(GStrv) code = g_strsplit(file->code, "\n", -1);
    const guint opening = skip_opening(code);
    gint after_libc = -1, before_dpdk = -1, after_any = -1, depth = 0;
    for (guint i = opening; i < above; i++) {
        depth += matches("^\\s*#\\s*if", code[i]) - matches("^\\s*#\\s*endif", code[i]);
        if (depth != 0 || !matches("#\\s*include\\b", code[i]))
            continue;
        if (matches(STRING_H, lines->pdata[i]))
            return -1;
        after_any = (gint)i + 1;
        after_libc = matches(BEFORE_STRING_H, lines->pdata[i]) ? after_any : after_libc;
        if (before_dpdk < 0 && matches("[<\"]rte_\\w+\\.h", lines->pdata[i]))
            before_dpdk = (gint)i;
    }
    return after_libc >= 0    ? after_libc
           : before_dpdk >= 0 ? before_dpdk
           : after_any >= 0   ? after_any
                              : (gint)MIN(opening, above);
}

static gboolean is_blank(const Strings *lines, guint index)
{
    return index < lines->len && !matches("\\S", lines->pdata[index]);
}

/* One with an unfinished comment on its line stays. */
static void drop_rte_memcpy_h(Strings *lines)
{
    for (guint i = lines->len; i-- > 0;) {
        const char *line = lines->pdata[i];
        if (!strstr(line, "rte_memcpy.h") || !matches(RTE_MEMCPY_H, line) ||
            (strstr(line, "/*") && !strstr(line, "*/")))
            continue;
        g_ptr_array_remove_index(lines, i);
        if (i > 0 && is_blank(lines, i - 1) && is_blank(lines, i) && i + 1 < lines->len)
            g_ptr_array_remove_index(lines, i);
    }
}

void includes_mend(const CallFile *file, guint above, gboolean drops_rte_memcpy,
                   gboolean keeps_numbers, Strings *lines)
{
    const gint place = place_for_string_h(file, lines, above);
    const char *end = strstr(file->text, "\r\n") ? "\r" : "";
    if (place >= 0 && keeps_numbers)
        g_ptr_array_insert(lines, place, g_strdup_printf("#line %d%s", place + 1, end));
    if (place >= 0)
        g_ptr_array_insert(lines, place, g_strdup_printf("#include <string.h>%s", end));
    if (place == 0 && g_str_has_prefix(file->text, "\xef\xbb\xbf")) {
        char *first = lines->pdata[keeps_numbers ? 2 : 1];
        memmove(first, first + 3, strlen(first + 3) + 1); /* a byte-order mark cannot stay there */
    }
    if (drops_rte_memcpy)
        drop_rte_memcpy_h(lines);
}
