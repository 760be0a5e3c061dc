/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/request.h"

static const struct {
    const char *name;
    gsize offset;
    gboolean inherited_whole; /* a list, as opposed to separate settings */
} PARTS[] = {
    {"project", offsetof(Request, project), FALSE},
    {"workload", offsetof(Request, workload), FALSE},
    {"benchmark", offsetof(Request, benchmark), FALSE},
    {"training", offsetof(Request, training), TRUE},
    {"weights", offsetof(Request, weights), TRUE},
    {"chosen", offsetof(Request, chosen), TRUE},
    {"options", offsetof(Request, options), FALSE},
};

#define PART(request, i) G_STRUCT_MEMBER(Section *, request, PARTS[i].offset)

Request *request_new(void)
{
    Request *request = g_new0(Request, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++)
        PART(request, i) = section_new(PARTS[i].name, NULL, "--train");
    return request;
}

void request_free(Request *request)
{
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++)
        section_free(PART(request, i));
    g_free(request->folder);
    g_free(request);
}

json_t *request_to_json(const Request *request)
{
    json_t *json = json_pack("{si so}", "format", 1, "folder", json_from_text(request->folder));
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        json_t *entries = json_array();
        FOR_EACH(const Entry *, entry, PART(request, i)->entries)
            json_array_append_new(entries, json_pack("{ss ss ss ss}", "key", entry->key, "value",
                                                     entry->value, "place", entry->place, "folder",
                                                     entry->folder));
        json_object_set_new(json, PARTS[i].name, entries);
    }
    return json;
}

static void inherit_part(Section *section, const json_t *entries, gboolean whole)
{
    g_autoptr(Section) own = section_new(section->type, NULL, "");
    section_set_all(own, section);
    if (whole && own->entries->len > 0)
        return;
    size_t index;
    const json_t *entry;
    json_array_foreach(entries, index, entry)
        section_set(section,
                    &(Entry){(char *)json_text(entry, "key"), (char *)json_text(entry, "value"),
                             (char *)json_text(entry, "place"), (char *)json_text(entry, "folder"),
                             FROM_COMMAND_LINE});
    section_set_all(section, own);
}

gboolean request_inherit(Request *request, const json_t *earlier)
{
    const char *folder = json_string_value(json_object_get(earlier, "folder"));
    if (!earlier || (request->folder && g_strcmp0(request->folder, folder) != 0))
        return FALSE;
    if (!request->folder)
        request->folder = g_strdup(folder);
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++)
        inherit_part(PART(request, i), json_object_get(earlier, PARTS[i].name),
                     PARTS[i].inherited_whole);
    return TRUE;
}
