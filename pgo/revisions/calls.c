/* SPDX-License-Identifier: BSD-3-Clause */
#include "revisions/calls.h"

#define USE "\\brte_(memcpy\\w*|mov\\d\\w*)\\b(?!\\.h)"
/* A comment, a raw string, a string, a number with separators, or a character. */
#define NOT_CODE                                                                                   \
    "(?s)/\\*.*?(?:\\*/|\\z)|//(?:[^\\n\\\\]++|\\\\\\r?.)*+|\\bR\"(\\w*)\\(.*?\\)\\1\"|"           \
    "\"(?:[^\"\\n\\\\]++|\\\\\\r?.)*+\"|\\b\\d\\w*(?:'\\w+)+|'(?:[^'\\n\\\\]++|\\\\.)*+'"
/* What stands before a name that is declared, defined, or a member. */
#define NOT_A_CALL "(#\\s*define|\\bvoid\\s*\\*|\\.|->)\\s*\\z"
#define FIXED_SIZE                                                                                 \
    "^(\\s|\\\\|[-+*/<()]|\\d\\w*|[A-Z_][A-Z\\d_]*\\b|sizeof\\s*(\\(([^()]|(?2))*\\)))+$"

enum {
    LOOK_BACK_BYTES = 80
};

static const char *blank_out(const char *text)
{
    char *code = kept(g_strdup(text));
    g_autoptr(GRegex) pattern = g_regex_new(NOT_CODE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        gint start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        for (gint i = start; i < end && !g_ascii_isdigit(text[start]); i++)
            code[i] = code[i] == '\n' ? '\n' : ' ';
    }
    return code;
}

static guint line_at(const char *text, gsize offset)
{
    guint line = 1;
    for (gsize i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

static gboolean is_in_macro(const CallFile *file, gsize offset)
{
    const char *text = file->text;
    for (; offset > 0; offset--) {
        gsize end = offset - 1;
        end -= end > 0 && text[end - 1] == '\r';
        if (text[offset - 1] == '\n' && (end == 0 || text[end - 1] != '\\'))
            break;
    }
    return file->code[offset + strspn(file->code + offset, " \t")] == '#';
}

static void read_arguments(Call *call)
{
    const char *code = call->file->code;
    gsize at = call->open, last_comma = at;
    for (guint depth = 0; code[at]; at++) {
        depth += (code[at] == '(') - (code[at] == ')');
        last_comma = depth == 1 && code[at] == ',' ? at : last_comma;
        if (depth == 0)
            break;
    }
    g_autofree char *size = g_strndup(code + last_comma + 1, at - last_comma - 1);
    call->close = at;
    call->last_line = line_at(code, at);
    call->has_fixed_size = g_regex_match_simple(FIXED_SIZE, size, G_REGEX_RAW, 0);
}

static void add_if_call(CallFile *file, gsize start, gsize end)
{
    const gsize open = end + strspn(file->code + end, " \t\r\n\\"),
                back = MIN(start, LOOK_BACK_BYTES);
    g_autofree char *before = g_strndup(file->code + start - back, back);
    if (end - start != strlen("rte_memcpy") || file->code[start + strlen("rte_m")] != 'e' ||
        file->code[open] != '(' || g_regex_match_simple(NOT_A_CALL, before, G_REGEX_RAW, 0))
        return;
    Call *call =
        KEPT(Call, file, start, open,
             .facts = KEPT(CallFacts, file->name, CALL_UNEXERCISED, line_at(file->text, start),
                           .in_macro = is_in_macro(file, start)));
    read_arguments(call);
    g_ptr_array_add(file->calls, call);
}

CallFile *calls_find(const char *name, const char *text)
{
    CallFile *file = KEPT(CallFile, kept_text(name), kept(g_strdup(text)), blank_out(text),
                          .calls = kept_list());
    g_autoptr(GRegex) use = g_regex_new(USE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(use, file->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        gint start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        file->uses++;
        add_if_call(file, (gsize)start, (gsize)end);
    }
    return file;
}

gboolean call_file_is_header(const CallFile *file)
{
    return !g_regex_match_simple("\\.c(c|pp|xx|\\+\\+)?$", file->name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
