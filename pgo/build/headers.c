/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/headers.h"

#include "base/process.h"

#include <string.h>

#define SOURCE_LINK ".source/"

typedef struct {
    const char *name, *source, *real_header;
    gboolean redirected, fortified, bypassed;
} Object;

static gboolean is_in_scope(const Project *project, const char *source)
{
    if (g_str_has_prefix(source, SOURCE_LINK))
        source += strlen(SOURCE_LINK);
    FOR_EACH(const char *, path, project->only)
        if (g_str_has_prefix(source, path) && strchr("/", source[strlen(path)]))
            return TRUE;
    return project->only->len == 0;
}

static void note_header(Object *object, const char *path, GHashTable *outside)
{
    if (!object->source)
        object->source = path;
    if (*path == '/' || g_str_has_prefix(path, "../"))
        g_hash_table_add(outside, (void *)path);
    object->fortified |= g_str_has_suffix(path, "/string_fortified.h");
    if (g_str_has_suffix(path, "/redirect/rte_memcpy.h")) {
        object->redirected = TRUE;
    } else if (g_str_has_suffix(path, "/rte_memcpy.h") && !object->real_header) {
        object->real_header = path;
        object->bypassed = !object->redirected;
    }
}

static void count_object(const Plan *plan, const Object *object, Headers *headers)
{
    if (!object->source || !is_in_scope(plan->project, object->source))
        return;
    headers->fortified += object->fortified;
    headers->redirected += object->redirected && !object->bypassed;
    if (object->bypassed)
        strings_addf(headers->bypasses, "force %s\t%s", object->name, object->real_header);
}

/* Ninja lists "OBJECT: #deps N, ...", then its inputs indented, then an empty line. */
Headers *headers_read(const Plan *plan, const Variant *variant, GError **error)
{
    g_autofree char *listing =
        process_output(WORDS("ninja", "-C", variant->folder, "-t", "deps"), error);
    if (!listing)
        return NULL;
    Headers *headers = g_new(Headers, 1);
    *headers = (Headers){.bypasses = strings_new(), .outside = strings_new()};
    g_autoptr(GHashTable) outside = g_hash_table_new(g_str_hash, g_str_equal);
    Object object = {0};
    for (char *rest = listing, *line; (line = strsep(&rest, "\n"));) {
        if (*line == ' ') {
            note_header(&object, line + strspn(line, " "), outside);
            continue;
        }
        count_object(plan, &object, headers);
        object = (Object){.name = line};
        char *end = strstr(line, ": #deps");
        if (end)
            *end = '\0';
    }
    g_autofree const char **paths = (const char **)g_hash_table_get_keys_as_array(outside, NULL);
    for (const char **path = paths; *path; path++)
        g_ptr_array_add(headers->outside, g_canonicalize_filename(*path, variant->folder));
    strings_sort(headers->outside);
    return headers;
}

void headers_free(Headers *headers)
{
    g_ptr_array_unref(headers->bypasses);
    g_ptr_array_unref(headers->outside);
    g_free(headers);
}
