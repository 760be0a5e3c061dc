/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/fields.h"

#include "base/files.h"
#include "base/nearest.h"

#include <math.h>

static void start_empty(const Field *field, void **member)
{
    if (field->type >= FIELD_NAMES && field->type <= FIELD_PATHS && !*member)
        *member = kept(strings_new());
    if (field->type == FIELD_FAMILY && !*member)
        *member = section_new(field->key, NULL, "");
}

static gboolean read_number(const Field *field, const Entry *entry, void *member, GError **error)
{
    char *end = NULL;
    const double number = g_ascii_strtod(entry->value, &end);
    const gboolean whole = field->type == FIELD_COUNT;
    if (end == entry->value || *end || !(number >= field->min && number <= field->max) ||
        (whole && number != floor(number)))
        return fail_at(error, entry, "%s must be a %s from %.10g to %.10g%s, not '%s'", field->key,
                       whole ? "whole number" : "number", field->min, field->max,
                       !whole && strchr(entry->value, ',') ? " with a decimal point" : "",
                       entry->value);
    if (whole)
        *(guint *)member = (guint)number;
    else
        *(double *)member = number;
    return TRUE;
}

static gboolean read_choice(const Entry *entry, const char *const *truths,
                            const char *const *falsehoods, gboolean *member, GError **error)
{
    g_autofree char *word = g_ascii_strdown(entry->value, -1);
    *member = g_strv_contains(truths, word);
    return *member || g_strv_contains(falsehoods, word) ||
           fail_at(error, entry, "%s must be '%s' or '%s', not '%s'", entry->key, truths[0],
                   falsehoods[0], entry->value);
}

static gboolean read_pattern(const Field *field, const Entry *entry, GRegex **member,
                             GError **error)
{
    g_autoptr(GError) cause = NULL;
    *member =
        kept(g_regex_new(entry->value, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, &cause));
    if (!*member)
        return fail_at(error, entry, "%s", cause->message);
    return field->min == 0 || g_regex_get_capture_count(*member) == 1 ||
           fail_at(error, entry,
                   "%s needs exactly one group, around the figure, as in 'rate: ([0-9.]+)'; "
                   "write (?:...) for any other",
                   entry->key);
}

static gboolean read_list(const Field *field, const Entry *entry, Strings *list, GError **error)
{
    g_ptr_array_set_size(list, 0);
    if (field->type == FIELD_NAMES || field->type == FIELD_COMMAS || !*entry->value) {
        strings_add_split(list, entry->value, field->type == FIELD_COMMAS ? "," : ", \t");
        return TRUE;
    }
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(entry->value, NULL, &words, NULL))
        return fail_at(error, entry, "a quotation mark in %s is not closed", entry->key);
    for (char **word = words; *word; word++) {
        const gboolean is_input = field->type == FIELD_INPUTS && **word != '$';
        g_ptr_array_add(list, is_input || field->type == FIELD_PATHS
                                  ? g_canonicalize_filename(*word, entry->folder)
                                  : g_strdup(*word));
        g_autoptr(Strings) found = is_input ? path_expand(list->pdata[list->len - 1]) : NULL;
        if (found && found->len == 0)
            return fail_at(error, entry,
                           "%s names %s, which does not exist; give paths relative to %s, with "
                           "spaces between them",
                           entry->key, *word, entry->folder);
    }
    return TRUE;
}

static gboolean read_format(const Field *field, const Entry *entry, GError **error)
{
    return g_ascii_string_to_unsigned(entry->value, 10, 1, (guint64)field->max, NULL, NULL) ||
           fail_at(error, entry,
                   "format '%s' is not one that this pktpgo reads (up to %g); upgrade pktpgo",
                   entry->value, field->max);
}

static gboolean read_field(const Field *field, const Entry *entry, void *member, GError **error)
{
    switch (field->type) {
    case FIELD_TEXT:
        *(const char **)member = *entry->value ? entry->value : NULL;
        return TRUE;
    case FIELD_NUMBER:
    case FIELD_COUNT:
        return read_number(field, entry, member, error);
    case FIELD_SWITCH:
        return read_choice(entry, WORDS("yes", "true", "on", "1"), WORDS("no", "false", "off", "0"),
                           member, error);
    case FIELD_DIRECTION:
        return read_choice(entry, WORDS("lower"), WORDS("higher"), member, error);
    case FIELD_PATTERN:
        return read_pattern(field, entry, member, error);
    case FIELD_FAMILY:
        section_set_as(*(Section **)member, strchr(entry->key, '.') + 1, entry);
        return TRUE;
    case FIELD_FORMAT: /* checked before the others */
    case FIELD_ELSEWHERE:
        return TRUE;
    default:
        return read_list(field, entry, *(Strings **)member, error);
    }
}

static const Field *find_field(const Field *fields, const char *key)
{
    for (const Field *field = fields; field->key; field++)
        if (g_str_has_prefix(key, field->key) &&
            key[strlen(field->key)] == (field->type == FIELD_FAMILY ? '.' : '\0'))
            return field;
    return NULL;
}

static gboolean fail_unknown(const Field *fields, const Entry *entry, const Section *also_known,
                             GError **error)
{
    g_autoptr(Strings) keys = strings_new();
    for (const Field *field = fields; field->key; field++)
        strings_addf(keys, "%s%s", field->key, field->type == FIELD_FAMILY ? ".NAME" : "");
    for (guint i = 0; also_known && i < also_known->entries->len; i++)
        strings_add(keys, ((const Entry *)also_known->entries->pdata[i])->key);
    strings_sort(keys);
    return fail_at(error, entry, "unknown key '%s'; this section takes: %s%s", entry->key,
                   kept_take(strings_join(keys, ", ")), did_you_mean(entry->key, keys));
}

gboolean fields_read(const Field *fields, void *target, const Section *section,
                     const Section *also_known, GError **error)
{
    for (const Field *field = fields; field->key; field++)
        start_empty(field, G_STRUCT_MEMBER_P(target, field->offset));
    /* A newer file has keys that we do not know, and its version is the better thing to report. */
    const Entry *format = section_find(section, "format");
    const Field *format_field = find_field(fields, "format");
    if (format && format_field && !read_format(format_field, format, error))
        return FALSE;
    FOR_EACH(const Entry *, entry, section->entries) {
        const Field *field = find_field(fields, entry->key);
        if (!field && !(also_known && section_find(also_known, entry->key)))
            return fail_unknown(fields, entry, also_known, error);
        if (field && !read_field(field, entry, G_STRUCT_MEMBER_P(target, field->offset), error))
            return FALSE;
    }
    return TRUE;
}
