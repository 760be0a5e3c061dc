/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/command.h"

#include <string.h>

enum {
    MAX_NESTING = 4
};

/* The value that the placeholder at text names, if it is one. */
static const Entry *placeholder_at(const char *start, const char *text, const Section *values)
{
    const char *end = *text == '{' ? strchr(text, '}') : NULL;
    if (!end || (text > start && text[-1] == '$'))
        return NULL;
    g_autofree char *name = g_strndup(text + 1, (gsize)(end - text - 1));
    return section_find(values, name);
}

static void append_plain(GString *out, const char *text, const Section *values, int depth)
{
    for (const char *at = text; *at; at++) {
        const Entry *value = depth < MAX_NESTING ? placeholder_at(text, at, values) : NULL;
        if (!value) {
            g_string_append_c(out, *at);
            continue;
        }
        /* Only what a file says can hold placeholders; a path that looks like one is a path. */
        append_plain(out, value->value, values,
                     value->origin != FROM_PKTPGO ? depth + 1 : MAX_NESTING);
        at += strlen(value->key) + 1;
    }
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

static gboolean starts_built_program(const char *command, const char *at)
{
    if (!g_str_has_prefix(at + (*at == '"' || *at == '\''), "{build}"))
        return FALSE;
    g_autofree char *before = g_strndup(command, (gsize)(at - command));
    return g_regex_match_simple("(^|[;&|(\\n]|\\b(do|then|else|exec)\\s)\\s*(\\w+=\\S*\\s+)*\\z",
                                before, G_REGEX_RAW, 0);
}

char *command_expand(const char *command, const Section *values, const Strings *exe_wrapper)
{
    GString *out = g_string_new(NULL);
    char quote = '\0';
    for (const char *at = command; *at; at++) {
        if (!quote && starts_built_program(command, at))
            FOR_EACH(const char *, word, exe_wrapper) {
                append_quoted(out, word, quote);
                g_string_append_c(out, ' ');
            }
        const Entry *value = placeholder_at(command, at, values);
        if (value) {
            g_autoptr(GString) word = g_string_new(NULL);
            append_plain(word, value->value, values,
                         value->origin != FROM_PKTPGO ? 0 : MAX_NESTING);
            append_quoted(out, word->str, quote);
            at += strlen(value->key) + 1;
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
