/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/common.h"

gboolean fail_also(GError **error, const char *format, ...)
{
    g_autofree char *start = (*error)->message, *end = FORMATTED(format);
    (*error)->message = g_strconcat(start, end, NULL);
    return FALSE;
}

Strings *strings_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void strings_add(Strings *list, const char *text)
{
    g_ptr_array_add(list, g_strdup(text));
}

void strings_add_new(Strings *list, const char *text)
{
    if (!strings_contain(list, text))
        strings_add(list, text);
}

void strings_addf(Strings *list, const char *format, ...)
{
    g_ptr_array_add(list, FORMATTED(format));
}

void strings_add_all(Strings *list, const char *const *texts)
{
    for (; texts && *texts; texts++)
        strings_add(list, *texts);
}

void strings_add_split(Strings *list, const char *text, const char *separators)
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            strings_add_new(list, *part);
}

gboolean strings_contain(const Strings *list, const char *text)
{
    return g_strv_contains(strings_vector(list), text);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *list)
{
    g_ptr_array_sort(list, compare_strings);
}

char *strings_join(const Strings *list, const char *separator)
{
    return g_strjoinv(separator, (char **)list->pdata);
}

const char *const *strings_vector(const Strings *list)
{
    return (const char *const *)list->pdata;
}

json_t *strings_to_json(const Strings *list)
{
    json_t *array = json_array();
    FOR_EACH(const char *, text, list)
        json_array_append_new(array, json_from_text(text));
    return array;
}

const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double json_figure(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

json_t *json_from_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

char *text_match(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

char *strings_to_command(const Strings *words)
{
    g_autoptr(Strings) quoted = strings_new();
    FOR_EACH(const char *, word, words) {
        const gboolean plain = g_regex_match_simple("^[\\w./:,+=@%-]+\\z", word, G_REGEX_RAW, 0);
        g_ptr_array_add(quoted, plain ? g_strdup(word) : g_shell_quote(word));
    }
    return strings_join(quoted, " ");
}

Strings *strings_from_json(const json_t *array)
{
    Strings *list = strings_new();
    JSON_FOR_EACH(item, array)
        if (json_is_string(item))
            strings_add(list, json_string_value(item));
    return list;
}
