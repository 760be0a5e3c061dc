/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/footprint.h"

#include "explain/image.h"

void hot_functions_add(GPtrArray *hot, const char *program, const char *name)
{
    HotFunctions *functions = fact_for(hot, program, sizeof *functions);
    if (!functions->names)
        functions->names = kept(strings_new());
    strings_add_new(functions->names, name);
}

static void add_program(const Build *build, const HotFunctions *functions, GPtrArray *rows)
{
    g_autofree char *path = g_canonicalize_filename(functions->program, build->folder.path);
    g_autoptr(Image) image = image_open(path, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; image && i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        if (!strings_contain(functions->names, symbol->function))
            continue;
        CodeSize *row = g_hash_table_lookup(by_name, symbol->function);
        if (!row) {
            row = KEPT(CodeSize, .variant = build->variant->id, .program = functions->program,
                       .function = kept_text(symbol->function));
            g_hash_table_insert(by_name, (void *)row->function, row);
            g_ptr_array_add(rows, row);
        }
        *(symbol->is_cold ? &row->cold : &row->hot) += symbol->size;
    }
}

GPtrArray *footprints_measure(const GPtrArray *builds, const GPtrArray *hot)
{
    GPtrArray *rows = kept_list();
    FOR_EACH(const Build *, build, builds)
        FOR_EACH(const HotFunctions *, functions, hot)
            add_program(build, functions, rows);
    return rows;
}
