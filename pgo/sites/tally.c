/* SPDX-License-Identifier: BSD-3-Clause */
#include "sites/tally.h"

#include "base/files.h"
#include "sites/counts.h"
#include "sites/debug.h"
#include "sites/protocol.h"
#include "sites/site.h"

#include <string.h>

struct Tally {
    char *build, *source;
    json_t *sites;       /* by place and routine; their "callers" are still an object, by chain */
    GHashTable *modules; /* from a path to its Debug, or to NULL */
    GHashTable *texts;   /* from a source's name to a list of its lines */
    Strings *gaps;
};

/* One file being read. The last three are where its current site's counts go, or NULL. */
typedef struct {
    Tally *tally;
    const char *workload, *program;
    double weight;
    guint64 address;
    guint flags;
    gboolean resolved;
    json_t *site, *of_caller, *of_workload;
} Reading;

Tally *tally_new(const char *build, const char *source)
{
    const Tally tally = {
        path_resolve(build),
        g_strdup(source),
        json_object(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, debug_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        strings_new()};
    return g_memdup2(&tally, sizeof tally);
}

void tally_free(Tally *tally)
{
    g_ptr_array_unref(tally->gaps);
    g_hash_table_unref(tally->texts);
    g_hash_table_unref(tally->modules);
    json_decref(tally->sites);
    g_free(tally->source);
    g_free(tally->build);
    g_free(tally);
}

static Debug *debug_for(Tally *tally, const char *path)
{
    if (!g_hash_table_contains(tally->modules, path)) {
        g_autoptr(GError) cause = NULL;
        g_hash_table_insert(tally->modules, g_strdup(path), debug_open(path, &cause));
        if (cause)
            strings_addf(tally->gaps, "copy sites are missing: %s", cause->message);
    }
    return g_hash_table_lookup(tally->modules, path);
}

static Strings *lines_of(const char *path)
{
    g_autofree char *text = file_text_from(path, 0);
    Strings *lines = strings_new();
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        strings_add(lines, line);
    return lines;
}

/* Where the call starts and ends. A compiler may point at its name or at its parenthesis. */
static json_t *extent_of(Tally *tally, const Frame *frame)
{
    if (!g_hash_table_contains(tally->texts, frame->file)) {
        const char *base = g_str_has_prefix(frame->file, "../") ? tally->build : tally->source;
        g_autofree char *path = g_canonicalize_filename(frame->file, base);
        g_hash_table_insert(tally->texts, g_strdup(frame->file), lines_of(path));
    }
    const Strings *lines = g_hash_table_lookup(tally->texts, frame->file);
    if (frame->line == 0 || frame->line > lines->len)
        return json_pack("{si si}", "column", 0, "last_line", (int)frame->line);
    const char *text = lines->pdata[frame->line - 1];
    guint column = MIN(frame->column, (guint)strlen(text));
    while (column > 1 && (g_ascii_isalnum(text[column - 2]) || strchr("_: ", text[column - 2])))
        column--;
    return json_pack("{si si}", "column", (int)column, "last_line",
                     (int)site_last_line(strings_vector(lines), frame->line, frame->column));
}

static json_t *frame_to_json(const Frame *frame)
{
    return json_pack("{ss si so}", "file", frame->file, "line", (int)frame->line, "function",
                     json_from_text(frame->function));
}

static json_t *site_at(Tally *tally, const Frame *frame, guint flags)
{
    const char *routine = flags & PKTPGO_SITES_RTE_MEMCPY ? "rte_memcpy"
                          : flags & PKTPGO_SITES_PKTCPY   ? "pktcpy"
                                                          : "memcpy";
    g_autofree char *key = g_strdup_printf("%s:%u:%s", frame->file, frame->line, routine);
    json_t *site = json_object_get(tally->sites, key);
    if (site)
        return site;
    site = frame_to_json(frame);
    json_object_update_new(site, extent_of(tally, frame));
    json_object_update_new(site, json_pack("{ss sb si si s{} s{} s{} s[] s{} s{}}", "routine",
                                           routine, "constant", TRUE, "calls", 0, "bytes", 0,
                                           "sizes", "source_offsets", "destination_offsets",
                                           "programs", "callers", "workloads"));
    json_object_set_new(tally->sites, key, site);
    return site;
}

/* The totals under a key, which start as the given members. */
static json_t *totals_in(json_t *object, const char *key, json_t *members)
{
    g_autoptr(json_t) fresh = members;
    if (!json_object_get(object, key)) {
        json_object_update_new(fresh, json_pack("{si si s{}}", "calls", 0, "bytes", 0, "sizes"));
        json_object_set(object, key, fresh);
    }
    return json_object_get(object, key);
}

static void note_program(json_t *site, const char *program)
{
    g_autoptr(Strings) programs = strings_from_json(json_object_get(site, "programs"));
    strings_add_new(programs, program);
    strings_sort(programs);
    json_object_set_new(site, "programs", strings_to_json(programs));
}

/* Left until a site has a count, since those of the warm-up have none. */
static void resolve(Reading *reading, const char *module)
{
    reading->resolved = TRUE;
    Debug *debug = debug_for(reading->tally, module);
    g_autoptr(GArray) frames = debug ? debug_frames(debug, reading->address - 1) : NULL;
    while (frames && frames->len > 0 &&
           g_str_has_suffix(g_array_index(frames, Frame, 0).file, "wrappers/sites/record.h"))
        g_array_remove_index(frames, 0);
    if (frames && frames->len == 0)
        strings_add_new(reading->tally->gaps, "copy sites are missing: some code has no debug "
                                              "information; build it without -g0");
    if (!frames || frames->len == 0)
        return;
    json_t *site = site_at(reading->tally, &g_array_index(frames, Frame, 0), reading->flags);
    if (!(reading->flags & PKTPGO_SITES_CONSTANT))
        json_object_set_new(site, "constant", json_false());
    note_program(site, reading->program);
    json_t *chain = json_array();
    for (guint i = 1; i < frames->len; i++)
        json_array_append_new(chain, frame_to_json(&g_array_index(frames, Frame, i)));
    g_autofree char *key = json_dumps(chain, JSON_COMPACT);
    reading->site = site;
    reading->of_caller = totals_in(json_object_get(site, "callers"), key,
                                   json_pack("{so s{}}", "chain", chain, "workloads"));
    reading->of_workload = totals_in(json_object_get(site, "workloads"), reading->workload,
                                     json_pack("{sf}", "weight", reading->weight));
}

static void add_to(json_t *totals, const char *member, guint64 amount)
{
    json_t *figure = json_object_get(totals, member);
    json_integer_set(figure, json_integer_value(figure) + (json_int_t)amount);
}

static void add_count(const Reading *reading, const char *word, guint64 value, guint64 calls)
{
    if (!g_str_equal(word, "size")) {
        g_autofree char *member = g_strconcat(word, "_offsets", NULL);
        counts_add(json_object_get(reading->site, member), value, (json_int_t)calls);
        return;
    }
    json_t *all[] = {reading->site, reading->of_caller, reading->of_workload};
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++) {
        counts_add(json_object_get(all[i], "sizes"), value, (json_int_t)calls);
        add_to(all[i], "calls", calls);
        add_to(all[i], "bytes", calls * value);
    }
    json_t *by_workload = json_object_get(reading->of_caller, "workloads");
    if (!json_object_get(by_workload, reading->workload))
        json_object_set_new(by_workload, reading->workload, json_integer(0));
    add_to(by_workload, reading->workload, calls);
}

/* Returns TRUE for the line that ends a whole file. */
static gboolean read_line(Reading *reading, char *line, const char *module)
{
    const char *word = strsep(&line, " ");
    if (!line)
        return FALSE;
    const guint64 first = g_ascii_strtoull(line, &line, 10);
    const guint64 second = g_ascii_strtoull(line, NULL, 10);
    if (g_str_equal(word, "site")) {
        reading->address = first;
        reading->flags = (guint)second;
        reading->resolved = FALSE;
        reading->site = NULL;
    } else if (g_strv_contains(WORDS("size", "source", "destination"), word)) {
        if (!reading->resolved)
            resolve(reading, module);
        if (reading->site)
            add_count(reading, word, first, second);
    } else if (first > 0) {
        strings_addf(reading->tally->gaps,
                     "%" G_GUINT64_FORMAT " copies in %s went uncounted: the recorder holds %d "
                     "sites, and %d different sizes from %d bytes up",
                     first, reading->program, PKTPGO_SITES_MOST, PKTPGO_SITES_MOST_LARGE,
                     PKTPGO_SITES_SMALL);
    }
    return g_str_equal(word, "end");
}

gboolean tally_read(Tally *tally, const char *path, const char *workload, double weight,
                    GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return FALSE;
    char *rest = text;
    const char *header = strsep(&rest, "\n");
    gboolean whole = FALSE;
    if (g_str_has_prefix(header, PKTPGO_SITES_HEADER)) {
        const char *module = header + strlen(PKTPGO_SITES_HEADER);
        const size_t length = strlen(tally->build);
        const gboolean in_build = g_str_has_prefix(module, tally->build) && module[length] == '/';
        Reading reading = {.tally = tally,
                           .workload = workload,
                           .program = in_build ? module + length + 1 : module,
                           .weight = weight};
        while (rest && !whole)
            whole = read_line(&reading, strsep(&rest, "\n"), module);
    }
    return whole || fail(error,
                         "%s is cut short: a program was killed as it wrote its copy sites, or "
                         "the disk is full; record again",
                         path);
}

static int most_calls_first(const void *a, const void *b)
{
    const json_t *left = *(json_t *const *)a, *right = *(json_t *const *)b;
    const double lead = json_figure(left, "calls") - json_figure(right, "calls");
    if (lead != 0)
        return lead > 0 ? -1 : 1;
    g_autofree char *one = json_dumps(json_object_get(left, "chain"), 0);
    g_autofree char *other = json_dumps(json_object_get(right, "chain"), 0);
    return strverscmp(one, other);
}

static void put_in_order(json_t *site)
{
    for (const char *const *name = WORDS("sizes", "source_offsets", "destination_offsets"); *name;
         name++)
        counts_sort(json_object_get(site, *name));
    const char *key;
    json_t *totals;
    json_object_foreach(json_object_get(site, "workloads"), key, totals)
        counts_sort(json_object_get(totals, "sizes"));
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    json_object_foreach(json_object_get(site, "callers"), key, totals) {
        counts_sort(json_object_get(totals, "sizes"));
        g_ptr_array_add(order, totals);
    }
    g_ptr_array_sort(order, most_calls_first);
    json_t *callers = json_array();
    FOR_EACH(json_t *, caller, order)
        json_array_append(callers, caller);
    json_object_set_new(site, "callers", callers);
}

json_t *tally_finish(Tally *tally)
{
    g_autoptr(json_t) sites = json_array();
    const char *key;
    json_t *site;
    json_object_foreach(tally->sites, key, site) {
        put_in_order(site);
        json_array_append(sites, site);
    }
    return json_pack("{so so}", "sites", sites_rank(sites), "gaps", strings_to_json(tally->gaps));
}
