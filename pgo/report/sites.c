/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections on copy sites. */
#include "report/sections.h"
#include "sites/counts.h"
#include "sites/site.h"

#include <string.h>

enum {
    SITES_IN_REPORT = 20,
    SITES_UNFOLDED = 2,
    MOST_BARS = 8,
    MOST_CALLERS = 6,
    MOST_NAMED = 6
};

static void add_ranking(const json_t *sites, size_t most, Document *document)
{
    Block *table = document_add_table(
        document, "lrrrrr",
        WORDS("site", "cost", "calls", "commonest size", "source aligned", "dest. aligned"));
    JSON_FOR_EACH(site, sites) {
        if (site_index == most)
            break;
        Strings *cells = table_add_row(table);
        g_ptr_array_add(cells, site_place(site));
        table_add_share(table, json_figure(site, "cost_share"));
        strings_addf(cells, "%.0f", json_figure(site, "calls"));
        const Bin top = counts_fullest(json_object_get(site, "sizes"));
        g_autofree char *share = share_text(top.share);
        strings_addf(cells, "%" G_GUINT64_FORMAT " (%s)", top.value, share);
        strings_addf(cells, "%u", counts_alignment(json_object_get(site, "source_offsets")));
        strings_addf(cells, "%u", counts_alignment(json_object_get(site, "destination_offsets")));
    }
    if (json_array_size(sites) > most)
        document_add(document, BLOCK_PARAGRAPH, "'pktpgo sites' lists the other %zu.",
                     json_array_size(sites) - most);
}

static void add_histogram(const json_t *counts, const char *title, const char *unit,
                          Document *document)
{
    g_autoptr(GArray) bins = counts_bins(counts);
    Chart *chart = document_add_chart(document, CHART_HISTOGRAM, title, NULL, unit);
    const guint shown = bins->len > MOST_BARS ? MOST_BARS - 1 : bins->len;
    double rest = 1;
    for (guint i = 0; i < shown; i++) {
        const Bin *bin = &g_array_index(bins, Bin, i);
        g_autofree char *label = g_strdup_printf("%" G_GUINT64_FORMAT, bin->value);
        chart_add(chart, (Point){.label = label, .value = bin->share});
        rest -= bin->share;
    }
    g_autofree char *others = g_strdup_printf("%u others", bins->len - shown);
    if (shown < bins->len)
        chart_add(chart, (Point){.label = others, .value = rest});
}

static void add_callers(const json_t *site, Document *document)
{
    JSON_FOR_EACH(caller, json_object_get(site, "callers")) {
        g_autoptr(Strings) links = strings_new();
        JSON_FOR_EACH(link, json_object_get(caller, "chain"))
            strings_addf(links, "%s (%s:%.0f)", json_text(link, "function"),
                         json_text(link, "file"), json_figure(link, "line"));
        g_autofree char *chain = strings_join(links, ", then into ");
        if (*chain && caller_index < MOST_CALLERS)
            document_add(document, BLOCK_ITEM, "%.0f calls where it is inlined into %s",
                         json_figure(caller, "calls"), chain);
    }
}

/* From a text to the variants that share it: {TEXT: {"variants": [ID], "emitted": the first's}}. */
static json_t *group_by(const json_t *site, const char *member, const char *also)
{
    json_t *groups = json_object(), *emitted;
    const char *id;
    json_object_foreach(json_object_get(site, "emitted"), id, emitted) {
        g_autofree char *key =
            g_strconcat(json_text(emitted, member), json_text(emitted, also), NULL);
        if (!*key)
            continue;
        if (!json_object_get(groups, key))
            json_object_set_new(groups, key, json_pack("{s[] sO}", "variants", "emitted", emitted));
        json_array_append_new(json_object_get(json_object_get(groups, key), "variants"),
                              json_string(id));
    }
    return groups;
}

static char *name_group(const json_t *site, const json_t *group, guint most)
{
    g_autoptr(Strings) ids = strings_from_json(json_object_get(group, "variants"));
    const guint count = ids->len;
    if (count > 1 && count == json_object_size(json_object_get(site, "emitted")))
        return g_strdup("every variant");
    if (count > most + 1) {
        g_ptr_array_set_size(ids, (gint)most);
        strings_addf(ids, "and %u more", count - most);
    }
    return strings_join(ids, ", ");
}

static void add_emitted(const json_t *site, Document *document)
{
    g_autoptr(json_t) groups = group_by(site, "summary", "reason");
    if (json_object_size(groups) == 0)
        return;
    Block *table =
        document_add_table(document, "lll", WORDS("emitted", "in", "why, and what to do"));
    table->is_prose = TRUE;
    const char *key;
    json_t *group;
    json_object_foreach(groups, key, group) {
        const json_t *emitted = json_object_get(group, "emitted");
        const char *advice = json_text(emitted, "advice");
        Strings *cells = table_add_row(table);
        strings_add(cells, json_text(emitted, "summary"));
        g_ptr_array_add(cells, name_group(site, group, MOST_NAMED));
        strings_addf(cells, "%s%s%s", json_text(emitted, "reason"), *advice ? " " : "", advice);
    }
}

/* The compilers next to each other, for one copy mode and profile. */
static void add_listings(const View *view, const json_t *site, const char *copy,
                         const char *profile, Document *document)
{
    Block *listings = document_add(document, BLOCK_LISTINGS, "%s", "");
    JSON_FOR_EACH(compiler, view_list(view, "compilers")) {
        const char *id =
            json_text(view_variant_with(view, json_text(compiler, "name"), copy, profile), "id");
        const json_t *emitted = json_object_get(json_object_get(site, "emitted"), id);
        if (*json_text(emitted, "assembly"))
            strings_add_all(table_add_row(listings), WORDS(id, json_text(emitted, "assembly")));
    }
}

static void add_assembly(const View *view, const json_t *site, Document *document)
{
    g_autoptr(json_t) any = group_by(site, "assembly", "");

    g_autoptr(Strings) profiles = strings_from_json(view_list(view, "profiles"));
    g_ptr_array_insert(profiles, 0, g_strdup(""));
    /* The copy mode changes no other routine. */
    const guint copies =
        g_str_equal(json_text(site, "routine"), "rte_memcpy") ? view->copies->len : 1;
    FOR_EACH(const char *, copy, view->copies) {
        if (json_object_size(any) == 0 || copy_index == copies)
            break;
        g_autofree char *title =
            g_strconcat("Assembly", copies > 1 ? " with " : NULL, copy_in_words(copy), NULL);
        Document *inner = document_add_details(document, title);
        document_last_for_page(document);
        FOR_EACH(const char *, profile, profiles)
            add_listings(view, site, copy, profile, inner);
    }
}

static void add_site(const View *view, const json_t *site, Document *document)
{
    document_add(document, BLOCK_PARAGRAPH, "%.0f calls of %s copied %.0f bytes%s.",
                 json_figure(site, "calls"), json_text(site, "routine"), json_figure(site, "bytes"),
                 json_is_true(json_object_get(site, "constant")) ? "; the size is a constant" : "");
    add_callers(site, document);
    add_histogram(json_object_get(site, "sizes"), "Size", "bytes", document);
    add_histogram(json_object_get(site, "source_offsets"), "Source", "offset in its cache line",
                  document);
    add_histogram(json_object_get(site, "destination_offsets"), "Destination",
                  "offset in its cache line", document);
    add_emitted(site, document);
    add_assembly(view, site, document);
}

static void add_sites(const View *view, gboolean in_full, Document *document)
{
    const json_t *sites = view_list(view, "sites");
    if (!json_is_array(sites))
        return;
    document_add(document, BLOCK_HEADING, "Copy sites");
    if (json_array_size(sites) == 0) {
        document_add(document, BLOCK_PARAGRAPH,
                     "No call of rte_memcpy, pktcpy or memcpy was recorded.");
        return;
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "Counted during training, in a build of its own. Cost is a share of all copying, "
                 "estimated from calls and bytes. Alignment is what every call had, up to 64.");
    add_ranking(sites, in_full ? G_MAXSIZE : SITES_IN_REPORT, document);
    JSON_FOR_EACH(site, sites) {
        if (!json_is_true(json_object_get(site, "hot")))
            continue;
        g_autofree char *place = site_place(site);
        g_autofree char *title = g_strdup_printf("%s, in %s", place, json_text(site, "function"));
        const gboolean is_folded = !in_full && site_index >= SITES_UNFOLDED;
        if (!is_folded)
            document_add(document, BLOCK_SUBHEADING, "%s", title);
        add_site(view, site, is_folded ? document_add_details(document, title) : document);
    }
}

void section_sites(const View *view, Document *document)
{
    add_sites(view, FALSE, document);
}

void section_all_sites(const View *view, Document *document)
{
    add_sites(view, TRUE, document);
}
