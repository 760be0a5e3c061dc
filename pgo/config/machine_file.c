/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/machine_file.h"

#include "base/files.h"

enum {
    MAX_CONSTANT_DEPTH = 16
};

/* Lists may span lines, which GKeyFile does not allow. */
static char *find_value(const Strings *files, const char *section, const char *key)
{
    g_autofree char *section_pattern =
        g_strdup_printf("(?s)^\\[%s\\](.*?)(?=^\\[[a-z][^\\n']*\\]|\\z)", section);
    g_autofree char *key_pattern =
        g_strdup_printf("^[ \\t]*%s[ \\t]*=(.*(?:\\n[ \\t]+[^=\\n]*(?:['\\]].*)?$)*)", key);
    for (guint i = files->len; i-- > 0;) {
        g_autofree char *text = file_text_from(files->pdata[i], 0);
        g_autofree char *body = text_match(text, section_pattern);
        char *value = body ? text_match(body, key_pattern) : NULL;
        if (value)
            return value;
    }
    return NULL;
}

static void add_term(Strings *words, const char *term, char joint)
{
    if (!joint || words->len == 0) {
        strings_add(words, term);
        return;
    }
    g_autofree char *left = g_ptr_array_steal_index(words, words->len - 1);
    g_ptr_array_add(words, joint == '/' ? path_join(left, term) : g_strconcat(left, term, NULL));
}

/* Values are strings, lists and constants, joined by + and /. TRUE if this one is a list. */
static gboolean evaluate(const Strings *files, const char *value, Strings *words, int depth)
{
    g_autoptr(GRegex) token = g_regex_new("'([^']*)'|#.*|\\w+|\\S", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gboolean is_list = FALSE;
    char joint = '\0';
    for (g_regex_match(token, value, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        g_autoptr(Strings) terms = strings_new();
        gboolean term_is_list = *text == '[';
        if (*text == '\'') {
            g_ptr_array_add(terms, g_match_info_fetch(match, 1));
        } else if ((g_ascii_isalpha(*text) || *text == '_') && depth < MAX_CONSTANT_DEPTH) {
            g_autofree char *constant = find_value(files, "constants", text);
            term_is_list = constant && evaluate(files, constant, terms, depth + 1);
        }
        FOR_EACH(const char *, term, terms)
            add_term(words, term, term_is_list ? '\0' : joint);
        is_list |= term_is_list;
        joint = *text == '+' || *text == '/' ? *text : '\0';
    }
    return is_list;
}

Strings *machine_file_entry(const Strings *files, const char *section, const char *key)
{
    Strings *words = strings_new();
    g_autofree char *value = find_value(files, section, key);
    if (value)
        evaluate(files, value, words, 0);
    return words;
}

char *machine_file_text(const char *text)
{
    const char *quote = strchr(text, '\'') ? "'''" : "'";
    return g_strconcat(quote, text, quote, NULL);
}

char *machine_file_list(const Strings *words)
{
    g_autoptr(Strings) quoted = strings_new();
    FOR_EACH(const char *, word, words)
        g_ptr_array_add(quoted, machine_file_text(word));
    g_autofree char *joined = strings_join(quoted, ", ");
    return g_strdup_printf("[%s]", joined);
}
