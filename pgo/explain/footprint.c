/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/footprint.h"

#include "explain/image.h"

static void add_program(const Variant *variant, const char *program, const json_t *names,
                        json_t *rows)
{
    g_autofree char *path = g_canonicalize_filename(program, variant->folder);
    g_autoptr(Image) image = image_open(path, NULL);
    g_autoptr(json_t) by_name = json_object();
    for (guint i = 0; image && i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        if (!json_object_get(names, symbol->function))
            continue;
        json_t *row = json_object_get(by_name, symbol->function);
        if (!row) {
            row = json_pack("{ss ss ss si si}", "variant", variant->id, "program", program,
                            "function", symbol->function, "hot", 0, "cold", 0);
            json_object_set(by_name, symbol->function, row);
            json_array_append_new(rows, row);
        }
        json_t *bytes = json_object_get(row, symbol->is_cold ? "cold" : "hot");
        json_integer_set(bytes, json_integer_value(bytes) + (json_int_t)symbol->size);
    }
}

json_t *footprints_measure(const Plan *plan, const json_t *functions)
{
    json_t *rows = json_array(), *names;
    const char *program;
    g_autoptr(GPtrArray) variants = plan_candidates(plan);
    FOR_EACH(const Variant *, variant, variants)
        json_object_foreach((json_t *)functions, program, names)
            add_program(variant, program, names, rows);
    return rows;
}
