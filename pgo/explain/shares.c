/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/shares.h"

#include "base/files.h"
#include "explain/shape.h"
#include "sites/site.h"

#define LEAST_SHARE 0.01

typedef struct {
    const char *prefix; /* of the build's files */
    const GPtrArray *sites;
    GHashTable *images; /* from an interned path to its Image, or to NULL */
    TimeShares *time;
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

static const Site *site_at(Shares *shares, Location location)
{
    const Image *image = image_for(shares, location.file);
    if (!image || !image->debug)
        return NULL;
    g_autoptr(GArray) frames = debug_frames(image->debug, image_address_of(image, location.offset));
    FOR_EACH(const Site *, site, shares->sites)
        if (site_depth(site, frames) >= 0)
            return site;
    return NULL;
}

/* A copy routine keeps nothing on the stack, so its time goes to the site that it returns to. */
static void count(Shares *shares, const Sample *sample)
{
    const Image *image = image_for(shares, sample->at.file);
    const Symbol *symbol =
        image ? image_symbol_at(image, image_address_of(image, sample->at.offset)) : NULL;
    const Site *site = site_at(shares, sample->at);
    if (!site && (!symbol || is_copy_helper(symbol->function) || strstr(symbol->function, "__mem")))
        site = site_at(shares, (Location){sample->stack_top.file, sample->stack_top.offset - 1});
    if (site) {
        NamedFigure *share = fact_for(shares->time->sites, site_location(site), sizeof *share);
        share->figure += shares->each;
    }
    g_autofree char *file =
        g_filename_display_basename(sample->at.file ? sample->at.file : "unknown");
    g_autofree char *other = g_strdup_printf(image  ? "[stubs in %s]"
                                             : site ? "[memcpy in %s]"
                                                    : "[%s]",
                                             file);
    FunctionShare *function =
        fact_for(shares->time->functions, symbol ? symbol->function : other, sizeof *function);
    if (!function->program)
        function->program = symbol ? sample->at.file + strlen(shares->prefix) : "";
    function->share += shares->each;
}

static int largest_first(const void *a, const void *b)
{
    const double left = (*(FunctionShare *const *)a)->share;
    const double right = (*(FunctionShare *const *)b)->share;
    return (left < right) - (left > right);
}

TimeShares *shares_of(const GArray *samples, const char *build, const GPtrArray *hot_sites)
{
    const char *prefix = kept_printf("%s/", kept_take(path_resolve(build)));
    g_autoptr(GHashTable) images = g_hash_table_new_full(NULL, NULL, NULL, image_free);
    TimeShares *time = KEPT(TimeShares, samples->len, kept_list(), .sites = kept_list());
    Shares shares = {prefix, hot_sites, images, time, 1.0 / MAX(samples->len, 1)};
    for (guint i = 0; i < samples->len; i++)
        count(&shares, &g_array_index(samples, Sample, i));
    g_ptr_array_sort(time->functions, largest_first);
    guint listed = 0;
    FOR_EACH(const FunctionShare *, function, time->functions)
        listed += function->share >= LEAST_SHARE;
    g_ptr_array_set_size(time->functions, (gint)listed);
    return time;
}
