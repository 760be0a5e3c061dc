/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/settings.h"

#include "build/meson.h"
#include "config/machine_file.h"

#include <string.h>

static char *spell(const json_t *value)
{
    if (json_is_string(value))
        return machine_file_text(json_string_value(value));
    if (!json_is_array(value))
        return json_dumps(value, JSON_ENCODE_ANY);
    g_autoptr(Strings) words = strings_from_json(value);
    return machine_file_list(words);
}

/* sections maps a heading to an object of keys and values. "SUB:NAME" is a subproject's. */
static void set(json_t *sections, const char *name, gboolean is_projects, const char *value)
{
    const char *key = strchr(name, ':') ? strchr(name, ':') + 1 : name;
    g_autofree char *heading = g_strdup_printf("%.*s%s options", (int)(key - name), name,
                                               is_projects ? "project" : "built-in");
    if (!json_object_get(sections, heading))
        json_object_set_new(sections, heading, json_object());
    json_object_set_new(json_object_get(sections, heading), key, json_from_text(value));
}

static const json_t *find_option(const json_t *known, const char *name)
{
    JSON_FOR_EACH(option, known)
        if (g_str_equal(json_text(option, "name"), name))
            return option;
    return NULL;
}

/* Meson knows each option's type, and whose it is. */
static json_t *gather(const Plan *plan, const Variant *variant)
{
    g_autoptr(json_t) known = meson_introspect(variant, "buildoptions");
    g_autoptr(Strings) given = meson_given_options(plan, variant);
    json_t *sections = json_object();
    FOR_EACH(const char *, option, given) {
        g_auto(GStrv) pair = g_strsplit(option, "=", 2);
        const json_t *found = find_option(known, pair[0]);
        g_autofree char *value =
            found ? spell(json_object_get(found, "value")) : machine_file_text(pair[1]);
        set(sections, pair[0], g_str_equal(json_text(found, "section"), "user"), value);
    }
    for (const char *const *name = WORDS("c_args", "c_link_args", "cpp_args", "cpp_link_args");
         *name; name++) {
        const json_t *flags = json_object_get(find_option(known, *name), "value");
        g_autofree char *value = json_array_size(flags) > 0 ? spell(flags) : NULL;
        if (value)
            set(sections, *name, FALSE, value);
    }
    return sections;
}

void settings_write(const Plan *plan, const Variant *variant, GString *text)
{
    g_autoptr(json_t) sections = gather(plan, variant);
    const char *heading, *key;
    json_t *entries, *value;
    json_object_foreach(sections, heading, entries) {
        g_string_append_printf(text, "\n[%s]\n", heading);
        json_object_foreach(entries, key, value)
            g_string_append_printf(text, "%s = %s\n", key, json_string_value(value));
    }
}
