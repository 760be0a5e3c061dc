/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/request.h"

#include "model/schema.h"

SCHEMA(ENTRY_SCHEMA, Entry, MEMBER(key), MEMBER(value), MEMBER(place), MEMBER(folder));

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
    Request *request = KEPT(Request, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++)
        PART(request, i) = section_new(PARTS[i].name, NULL, "--train");
    return request;
}

json_t *request_to_json(const Request *request)
{
    json_t *json = json_pack("{si so}", "format", 1, "folder", json_from_text(request->folder));
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++)
        json_object_set_new(json, PARTS[i].name,
                            schema_write_list(&ENTRY_SCHEMA, PART(request, i)->entries));
    return json;
}

static Section *inherit_part(const Section *own, const GPtrArray *earlier)
{
    Section *both = section_new(own->type, NULL, own->place);
    FOR_EACH(Entry *, entry, earlier) {
        entry->origin = FROM_COMMAND_LINE;
        section_set(both, entry);
    }
    section_set_all(both, own);
    return both;
}

gboolean request_inherit(Request *request, const json_t *earlier)
{
    const char *folder = json_string_value(json_object_get(earlier, "folder"));
    if (!earlier || (request->folder && g_strcmp0(request->folder, folder) != 0))
        return FALSE;
    request->folder = kept_text(folder);
    for (gsize i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        const json_t *entries = json_object_get(earlier, PARTS[i].name);
        if (!PARTS[i].inherited_whole || PART(request, i)->entries->len == 0)
            PART(request, i) =
                inherit_part(PART(request, i), schema_read_list(&ENTRY_SCHEMA, entries));
    }
    return TRUE;
}
