/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/shares.h"

#include "base/files.h"
#include "explain/shape.h"
#include "sites/site.h"

#include <string.h>

#define LEAST_SHARE 0.01

typedef struct {
    const char *prefix; /* of the build's files */
    const json_t *sites;
    GHashTable *images; /* from an interned path to its Image, or to NULL */
    json_t *functions, *places;
    double each; /* the share of one sample */
} Shares;

static const Image *image_for(Shares *shares, const char *file)
{
    if (!file || !g_str_has_prefix(file, shares->prefix))
        return NULL;
    if (!g_hash_table_contains(shares->images, file)) {
        Image *image = image_open(file, NULL);
        if (image)
            image_read_debug(image, NULL);
        g_hash_table_insert(shares->images, (void *)file, image);
    }
    return g_hash_table_lookup(shares->images, file);
}

static const json_t *site_at(Shares *shares, Location location)
{
    const Image *image = image_for(shares, location.file);
    if (!image || !image->debug)
        return NULL;
    g_autoptr(GArray) frames = debug_frames(image->debug, image_address_of(image, location.offset));
    JSON_FOR_EACH(site, shares->sites)
        if (site_depth(site, frames) >= 0)
            return site;
    return NULL;
}

static void count_function(Shares *shares, const char *name, const char *program)
{
    json_t *row = json_object_get(shares->functions, name);
    if (!row) {
        row =
            json_pack("{ss so sf}", "name", name, "program", json_from_text(program), "share", 0.0);
        json_object_set_new(shares->functions, name, row);
    }
    json_real_set(json_object_get(row, "share"), json_figure(row, "share") + shares->each);
}

/* A copy routine keeps nothing on the stack, so its time goes to the site that it returns to. */
static void count(Shares *shares, const Sample *sample)
{
    const Image *image = image_for(shares, sample->at.file);
    const Symbol *symbol =
        image ? image_symbol_at(image, image_address_of(image, sample->at.offset)) : NULL;
    const json_t *site = site_at(shares, sample->at);
    if (!site && (!symbol || is_copy_helper(symbol->function) || strstr(symbol->function, "__mem")))
        site = site_at(shares, (Location){sample->stack_top.file, sample->stack_top.offset - 1});
    g_autofree char *place = site ? site_place(site) : NULL;
    if (place)
        json_object_set_new(shares->places, place,
                            json_real(json_figure(shares->places, place) + shares->each));
    g_autofree char *file =
        g_filename_display_basename(sample->at.file ? sample->at.file : "unknown");
    g_autofree char *other = g_strdup_printf(image  ? "[stubs in %s]"
                                             : site ? "[memcpy in %s]"
                                                    : "[%s]",
                                             file);
    count_function(shares, symbol ? symbol->function : other,
                   symbol ? sample->at.file + strlen(shares->prefix) : NULL);
}

static int largest_first(const void *a, const void *b)
{
    const double left = json_figure(*(json_t *const *)a, "share");
    const double right = json_figure(*(json_t *const *)b, "share");
    return (left < right) - (left > right);
}

json_t *shares_of(const GArray *samples, const char *build, const json_t *hot_sites)
{
    g_autofree char *folder = path_resolve(build);
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    g_autoptr(GHashTable) images = g_hash_table_new_full(NULL, NULL, NULL, image_free);
    g_autoptr(json_t) functions = json_object();
    Shares shares = {prefix,    hot_sites,     images,
                     functions, json_object(), 1.0 / MAX(samples->len, 1)};
    for (guint i = 0; i < samples->len; i++)
        count(&shares, &g_array_index(samples, Sample, i));
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    const char *name;
    json_t *function, *listed = json_array();
    json_object_foreach(functions, name, function)
        if (json_figure(function, "share") >= LEAST_SHARE)
            g_ptr_array_add(order, function);
    g_ptr_array_sort(order, largest_first);
    FOR_EACH(json_t *, row, order)
        json_array_append(listed, row);
    return json_pack("{si so so}", "samples", (int)samples->len, "functions", listed, "sites",
                     shares.places);
}
