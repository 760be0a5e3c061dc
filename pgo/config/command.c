/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/command.h"

enum {
    MAX_NESTING = 4
};

/* Appends the value of the placeholder at text, if it is one. Returns its length, or 0. */
static gsize append_value(GString *out, const char *start, const char *text, Placeholders known,
                          int depth)
{
    const char *end = *text == '{' ? strchr(text, '}') : NULL;
    if (!end || (text > start && text[-1] == '$') || depth > MAX_NESTING)
        return 0;
    g_autofree char *name = g_strndup(text + 1, (gsize)(end - text - 1));
    const char *own = g_hash_table_lookup(known.values, name);
    const Entry *parameter = !own && known.parameters ? section_find(known.parameters, name) : NULL;
    /* Only what a file says can hold placeholders; a path that looks like one is a path. */
    if (own)
        g_string_append(out, own);
    for (const char *at = parameter ? parameter->value : ""; *at;) {
        const gsize length = append_value(out, parameter->value, at, known, depth + 1);
        if (length == 0)
            g_string_append_c(out, *at);
        at += MAX(length, 1);
    }
    return own || parameter ? strlen(name) + 2 : 0;
}

static void append_quoted(GString *out, const char *word, char open_quote)
{
    if (g_regex_match_simple("^[A-Za-z0-9_./:,+-]+\\z", word, G_REGEX_RAW, 0)) {
        g_string_append(out, word);
        return;
    }
    g_autofree char *quoted = g_shell_quote(word);
    const char quote[] = {open_quote, '\0'};
    g_string_append_printf(out, "%s%s%s", quote, quoted, quote);
}

gboolean command_starts_built_program(const char *command, const char *at)
{
    if (!g_str_has_prefix(at + (*at == '"' || *at == '\''), "{build}"))
        return FALSE;
    g_autofree char *before = g_strndup(command, (gsize)(at - command));
    return g_regex_match_simple("(^|[;&|(\\n]|\\b(do|then|else|exec)\\s)\\s*(\\w+=\\S*\\s+)*\\z",
                                before, G_REGEX_RAW, 0);
}

char *command_expand(const char *command, Placeholders known, const Strings *exe_wrapper)
{
    GString *out = g_string_new(NULL);
    char quote = '\0';
    for (const char *at = command; *at; at++) {
        if (!quote && command_starts_built_program(command, at))
            FOR_EACH(const char *, word, exe_wrapper) {
                append_quoted(out, word, quote);
                g_string_append_c(out, ' ');
            }
        g_autoptr(GString) value = g_string_new(NULL);
        const gsize length = append_value(value, command, at, known, 0);
        if (length > 0) {
            append_quoted(out, value->str, quote);
            at += length - 1;
            continue;
        }
        if (*at == '\\' && quote != '\'' && at[1])
            g_string_append_c(out, *at++);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        g_string_append_c(out, *at);
    }
    return g_string_free(out, FALSE);
}
