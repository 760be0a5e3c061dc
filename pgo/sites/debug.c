/* SPDX-License-Identifier: BSD-3-Clause */
/* libdw finds addresses only through .debug_aranges, which Clang leaves out, and walks a whole unit
 * for each. So units and inlined calls are indexed here. */
#include "sites/debug.h"

#include "base/files.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <unistd.h>

/* Spans nest or lie apart. Once sorted, each knows the index of the one around it. */
typedef struct {
    guint64 low, high;
    gint item, around;
} Span;

/* A function's body, or one inlined copy of it. */
typedef struct {
    const char *function;
    Frame call;  /* where it was inlined, without the function */
    gint caller; /* -1 for a body */
} Scope;

typedef struct {
    Dwarf_Die die;
    GArray *scopes, *spans; /* NULL until needed */
} Unit;

struct Debug {
    int descriptor;
    Dwarf *dwarf;
    GArray *units, *spans;
    GHashTable *paths; /* from libdw's own strings to their tidy forms */
};

static void add_spans(GArray *spans, Dwarf_Die *die, guint item)
{
    Dwarf_Addr base, low, high;
    /* The linker moves the code that it discards to the first addresses. */
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &low, &high)) > 0;)
        if (low > 1 && high > low)
            g_array_append_val(spans, ((Span){low, high, (gint)item, -1}));
}

static int outermost_first(const void *a, const void *b)
{
    const Span *left = a, *right = b;
    if (left->low != right->low)
        return left->low < right->low ? -1 : 1;
    return left->item - right->item;
}

static gint span_around(const GArray *spans, gint from, guint64 address)
{
    while (from >= 0 && g_array_index(spans, Span, from).high <= address)
        from = g_array_index(spans, Span, from).around;
    return from;
}

static void index_spans(GArray *spans)
{
    g_array_sort(spans, outermost_first);
    for (guint i = 0; i < spans->len; i++) {
        Span *span = &g_array_index(spans, Span, i);
        span->around = span_around(spans, (gint)i - 1, span->low);
    }
}

/* The item of the innermost span that holds the address, or -1. */
static gint item_at(const GArray *spans, guint64 address)
{
    guint after = 0;
    for (guint end = spans->len; after < end;) {
        const guint middle = after + (end - after) / 2;
        if (g_array_index(spans, Span, middle).low <= address)
            after = middle + 1;
        else
            end = middle;
    }
    const gint found = span_around(spans, (gint)after - 1, address);
    return found < 0 ? -1 : g_array_index(spans, Span, found).item;
}

/* Without ".", "NAME/.." and the link through which pktpgo-cc names sources. */
static char *tidy_path(const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    g_auto(GStrv) parts = g_strsplit(valid, "/", -1);
    g_autoptr(Strings) tidy = strings_new();
    for (char **part = parts; *part; part++) {
        const char *last = tidy->len ? tidy->pdata[tidy->len - 1] : "..";
        if (g_str_equal(*part, "..") && *last && !g_str_equal(last, ".."))
            g_ptr_array_remove_index(tidy, tidy->len - 1);
        else if (!g_strv_contains(WORDS(".", ".source"), *part) && (**part || part == parts))
            strings_add(tidy, *part);
    }
    return strings_join(tidy, "/");
}

static const char *path_for(Debug *debug, const char *path)
{
    if (path && !g_hash_table_contains(debug->paths, path))
        g_hash_table_insert(debug->paths, (void *)path, tidy_path(path));
    return path ? g_hash_table_lookup(debug->paths, path) : "";
}

static guint number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) == 0 ? (guint)value : 0;
}

static gint add_scope(Debug *debug, Unit *unit, Dwarf_Die *die, gint caller)
{
    const char *name = dwarf_diename(die);
    Scope scope = {name ? name : "", {"", "", 0, 0}, caller};
    Dwarf_Files *files = NULL;
    if (caller >= 0 && dwarf_getsrcfiles(&unit->die, &files, NULL) == 0)
        scope.call = (Frame){
            "", path_for(debug, dwarf_filesrc(files, number_of(die, DW_AT_call_file), NULL, NULL)),
            number_of(die, DW_AT_call_line), number_of(die, DW_AT_call_column)};
    add_spans(unit->spans, die, unit->scopes->len);
    g_array_append_val(unit->scopes, scope);
    return (gint)unit->scopes->len - 1;
}

static void add_children(Debug *debug, Unit *unit, Dwarf_Die *parent, gint scope)
{
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        const int tag = dwarf_tag(&die);
        const gboolean is_scope = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        add_children(debug, unit, &die,
                     is_scope ? add_scope(debug, unit, &die, tag == DW_TAG_subprogram ? -1 : scope)
                              : scope);
    }
}

static void index_unit(Debug *debug, Unit *unit)
{
    if (unit->scopes)
        return;
    unit->scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
    unit->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    add_children(debug, unit, &unit->die, -1);
    index_spans(unit->spans);
}

static void unit_clear(void *data)
{
    Unit *unit = data;
    g_clear_pointer(&unit->scopes, g_array_unref);
    g_clear_pointer(&unit->spans, g_array_unref);
}

Debug *debug_open(const char *path, GError **error)
{
    g_autoptr(Debug) debug = g_new(Debug, 1);
    *debug = (Debug){.units = g_array_new(FALSE, FALSE, sizeof(Unit)),
                     .spans = g_array_new(FALSE, FALSE, sizeof(Span)),
                     .paths = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_array_set_clear_func(debug->units, unit_clear);
    debug->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (debug->descriptor < 0)
        return null_after(fail_on_path(error, "read", path));
    debug->dwarf = dwarf_begin(debug->descriptor, DWARF_C_READ);
    Dwarf_Die die, split;
    uint8_t type = 0;
    for (Dwarf_CU *at = NULL;
         debug->dwarf && dwarf_get_units(debug->dwarf, at, &at, NULL, &type, &die, &split) == 0;) {
        add_spans(debug->spans, &die, debug->units->len);
        g_array_append_val(debug->units,
                           ((Unit){.die = type == DW_UT_skeleton && split.addr ? split : die}));
    }
    index_spans(debug->spans);
    if (debug->spans->len > 0)
        return g_steal_pointer(&debug);
    g_autofree char *name = g_path_get_basename(path);
    return null_after(fail(
        error, "%s has no debug information; build it without -g0, and link it without -s", name));
}

void debug_free(void *data)
{
    Debug *debug = data;
    if (!debug)
        return;
    g_hash_table_unref(debug->paths);
    g_array_unref(debug->spans);
    g_array_unref(debug->units);
    dwarf_end(debug->dwarf);
    if (debug->descriptor >= 0)
        close(debug->descriptor);
    g_free(debug);
}

static Frame frame_of_row(Debug *debug, Dwarf_Line *row)
{
    int line = 0, column = 0;
    dwarf_lineno(row, &line);
    dwarf_linecol(row, &column);
    return (Frame){"", path_for(debug, dwarf_linesrc(row, NULL, NULL)), (guint)line, (guint)column};
}

GArray *debug_frames(Debug *debug, guint64 address)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    const gint index = item_at(debug->spans, address);
    Unit *unit = index < 0 ? NULL : &g_array_index(debug->units, Unit, index);
    Dwarf_Line *row = unit ? dwarf_getsrc_die(&unit->die, address) : NULL;
    if (!row)
        return frames;
    index_unit(debug, unit);
    Frame frame = frame_of_row(debug, row);
    for (gint at = item_at(unit->spans, address); at >= 0;) {
        const Scope *scope = &g_array_index(unit->scopes, Scope, at);
        frame.function = scope->function;
        g_array_append_val(frames, frame);
        frame = scope->call;
        at = scope->caller;
    }
    if (frames->len == 0)
        g_array_append_val(frames, frame);
    return frames;
}

const char *debug_unit(Debug *debug, guint64 address)
{
    const gint index = item_at(debug->spans, address);
    return index < 0
               ? ""
               : path_for(debug, dwarf_diename(&g_array_index(debug->units, Unit, index).die));
}

static gboolean unit_names_file(Debug *debug, Unit *unit, const char *file)
{
    Dwarf_Files *files = NULL;
    size_t count = 0;
    if (dwarf_getsrcfiles(&unit->die, &files, &count) != 0)
        return FALSE;
    for (size_t i = 0; i < count; i++)
        if (g_str_equal(path_for(debug, dwarf_filesrc(files, i, NULL, NULL)), file))
            return TRUE;
    return FALSE;
}

typedef struct {
    const char *file;
    guint first, last;
} Lines;

static gboolean lies_in(const Frame *frame, Lines lines)
{
    return frame->line >= lines.first && frame->line <= lines.last &&
           g_str_equal(frame->file, lines.file);
}

static void find_in_unit(Debug *debug, Unit *unit, Lines lines, GArray *found)
{
    index_unit(debug, unit);
    for (guint i = 0; i < unit->spans->len; i++) {
        const Span *span = &g_array_index(unit->spans, Span, i);
        const Frame *call = &g_array_index(unit->scopes, Scope, span->item).call;
        if (lies_in(call, lines))
            g_array_append_val(found, span->low);
    }
    Dwarf_Lines *rows = NULL;
    size_t count = 0;
    dwarf_getsrclines(&unit->die, &rows, &count);
    for (size_t i = 0; i < count; i++) {
        const Frame frame = frame_of_row(debug, dwarf_onesrcline(rows, i));
        Dwarf_Addr address = 0;
        if (lies_in(&frame, lines) && dwarf_lineaddr(dwarf_onesrcline(rows, i), &address) == 0)
            g_array_append_val(found, address);
    }
}

GArray *debug_find_lines(Debug *debug, const char *file, guint first, guint last)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < debug->units->len; i++)
        if (unit_names_file(debug, &g_array_index(debug->units, Unit, i), file))
            find_in_unit(debug, &g_array_index(debug->units, Unit, i), (Lines){file, first, last},
                         found);
    return found;
}
