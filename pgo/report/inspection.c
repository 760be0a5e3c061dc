/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections on code size and on perf. */
#include "explain/perf_stat.h"
#include "report/sections.h"
#include "sites/site.h"

enum {
    SITES_IN_TABLE = 2,
    FUNCTIONS_NAMED = 4
};

/* {OUTER: {INNER: row}}, in the order of the rows. */
static json_t *nest(const json_t *rows, const char *outer, const char *inner)
{
    json_t *nested = json_object();
    JSON_FOR_EACH(row, rows) {
        if (!json_object_get(nested, json_text(row, outer)))
            json_object_set_new(nested, json_text(row, outer), json_object());
        json_object_set(json_object_get(nested, json_text(row, outer)), json_text(row, inner), row);
    }
    return nested;
}

static void add_size(Strings *cells, const json_t *variant, const json_t *row)
{
    if (row)
        strings_addf(cells, "%.0f + %.0f", json_figure(row, "hot"), json_figure(row, "cold"));
    else
        strings_add(cells, variant && !*json_text(variant, "dropped") ? "inlined" : "");
}

static void add_function(const View *view, const char *name, const json_t *rows, Block *table)
{
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        FOR_EACH(const char *, copy, view->copies) {
            const char *cc = json_text(compiler, "name");
            const json_t *plain = view_variant_with(view, cc, copy, "");
            const json_t *tuned = view_general(view, cc, copy);
            const json_t *before = json_object_get(rows, json_text(plain, "id"));
            const json_t *after = json_object_get(rows, json_text(tuned, "id"));
            if (!before && !after)
                continue;
            Strings *cells = table_add_row(table);
            strings_add(cells, name);
            strings_addf(cells, "%s%s%s", cc, *copy ? " " : "", copy);
            add_size(cells, plain, before);
            add_size(cells, tuned, after);
            name = "";
        }
}

void section_code(const View *view, Document *document)
{
    g_autoptr(json_t) by_function = nest(view_list(view, "code"), "function", "variant");
    if (json_object_size(by_function) == 0)
        return;
    document_add(document, BLOCK_HEADING, "Code size");
    document_add(document, BLOCK_PARAGRAPH,
                 "Hot + cold bytes of each hot function. Cold is what the compiler moved to a "
                 "separate part. Clang does not do that by default: it puts cold blocks last, and "
                 "they count as hot. PGO is with the profile for all workloads; code.csv has the "
                 "others.");
    Block *table =
        document_add_table(document, "llrr", WORDS("function", "build", "without PGO", "with PGO"));
    const char *name;
    json_t *rows;
    json_object_foreach(by_function, name, rows)
        add_function(view, name, rows, table);
}

static const json_t *first_with(const json_t *rows, const char *member)
{
    const char *id;
    json_t *row;
    json_object_foreach((json_t *)rows, id, row)
        if (json_is_object(json_object_get(row, member)))
            return json_object_get(row, member);
    return NULL;
}

static const char *scope_of(const json_t *figures)
{
    return json_is_true(json_object_get(figures, "with_set_up")) ? "set-up included" : "once warm";
}

/* Never "0.00" for something that happened. */
static void add_count(Strings *cells, const json_t *count)
{
    const double value = json_number_value(count);
    if (!json_is_number(count))
        strings_add(cells, "not counted");
    else if (value == 0)
        strings_add(cells, "none");
    else
        strings_addf(cells, value >= 1000 ? "%.0f" : value >= 10 ? "%.1f" : "%.3g", value);
}

static void add_counts(const json_t *rows, const char *member, const char *title,
                       const char *const *events, Document *document)
{
    const json_t *any = first_with(rows, member);
    if (!any)
        return;
    document_add(document, BLOCK_PARAGRAPH, "%s for each %s, %s:", title, json_text(any, "per"),
                 scope_of(any));
    g_autoptr(Strings) header = strings_new();
    strings_add(header, "variant");
    strings_add_all(header, events);
    Block *table = document_add_figures(document, header, 1);
    const char *id;
    json_t *row;
    json_object_foreach((json_t *)rows, id, row) {
        Strings *cells = table_add_row(table);
        strings_add(cells, id);
        for (const char *const *event = events; *event; event++)
            add_count(cells, json_object_get(json_object_get(row, member), *event));
    }
}

static void add_functions(const json_t *rows, Document *document)
{
    Block *table = document_add_table(document, "ll", WORDS("variant", "functions"));
    const char *id;
    json_t *row;
    json_object_foreach((json_t *)rows, id, row) {
        g_autoptr(Strings) parts = strings_new();
        JSON_FOR_EACH(function, json_object_get(json_object_get(row, "time"), "functions"))
            if (function_index < FUNCTIONS_NAMED)
                strings_addf(parts, "%s %.0f%%", json_text(function, "name"),
                             100 * json_figure(function, "share"));
        g_autofree char *list = strings_join(parts, ", ");
        if (*list)
            strings_add_all(table_add_row(table), WORDS(id, list));
    }
}

static void add_site_shares(const char *id, const json_t *time, const Strings *places, Block *table)
{
    const double samples = json_figure(time, "samples");
    Strings *cells = table_add_row(table);
    strings_add(cells, id);
    strings_addf(cells, samples > 0 ? "%.0f" : "none", samples);
    FOR_EACH(const char *, place, places) {
        const double share = json_figure(json_object_get(time, "sites"), place);
        strings_addf(cells,
                     share >= 0.01 ? "%.0f%%"
                     : share > 0   ? "<1%%"
                                   : "not seen",
                     100 * share);
    }
}

static void add_time(const View *view, const json_t *rows, Document *document)
{
    const json_t *any = first_with(rows, "time");
    if (!any)
        return;
    document_add(document, BLOCK_PARAGRAPH, "Shares of the time, %s:", scope_of(any));
    g_autoptr(Strings) places = strings_new();
    g_autoptr(Strings) header = strings_new();
    strings_add_all(header, WORDS("variant", "samples"));
    JSON_FOR_EACH(site, view_list(view, "sites")) {
        g_autofree char *place = site_place(site);
        if (places->len == SITES_IN_TABLE || site_index == MOST_HOT_SITES)
            break;
        if (json_object_get(json_object_get(any, "sites"), place)) {
            strings_add(places, place);
            g_ptr_array_add(header, g_path_get_basename(place));
        }
    }
    Block *table = document_add_figures(document, header, 1);
    const char *id;
    json_t *row;
    json_object_foreach((json_t *)rows, id, row)
        if (json_object_get(row, "time"))
            add_site_shares(id, json_object_get(row, "time"), places, table);
    add_functions(rows, document);
}

void section_perf(const View *view, Document *document)
{
    g_autoptr(json_t) by_workload = nest(view_list(view, "perf"), "workload", "variant");
    g_autoptr(Strings) notes = strings_from_json(view_list(view, "perf_notes"));
    if (json_object_size(by_workload) + notes->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Where the time goes");
    FOR_EACH(const char *, note, notes)
        document_add(document, BLOCK_PARAGRAPH, "%s", note);
    if (json_object_size(by_workload) > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "One run of each build, in user space, with any traffic generator that the "
                     "command starts. A share from 1,000 samples is good to about 3 points. A "
                     "site's share includes its calls of libc.");
    const char *workload;
    json_t *rows;
    json_object_foreach(by_workload, workload, rows) {
        document_add(document, BLOCK_SUBHEADING, "%s", workload);
        add_counts(rows, "counters", "Hardware counts", PERF_EVENTS, document);
        add_counts(rows, "simulated", "Simulated by callgrind, not measured: counts",
                   WORDS("instructions"), document);
        add_time(view, rows, document);
    }
}
