/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/perf_data.h"

#include <linux/perf_event.h>
#include <math.h>

#define MAGIC "PERFILE2"

typedef struct {
    char magic[8];
    guint64 size, attribute_size;
    struct {
        guint64 offset, size;
    } attributes, data;
} FileHeader;

typedef struct {
    guint32 pid;
    guint64 start, length, offset;
    const char *file;
} Mapping;

/* Reading past the end gives zeros. */
typedef struct {
    const char *at, *end;
} Cursor;

typedef struct {
    struct perf_event_attr event;
    GArray *mappings, *samples;
} Recording;

static void skip_words(Cursor *cursor, guint64 words)
{
    cursor->at += 8 * MIN(words, (guint64)(cursor->end - cursor->at) / 8);
}

static guint64 take_word(Cursor *cursor)
{
    guint64 word = 0;
    if (cursor->end - cursor->at >= 8)
        memcpy(&word, cursor->at, sizeof word);
    skip_words(cursor, 1);
    return word;
}

static guint32 take_pid(Cursor *cursor)
{
    const union {
        guint64 word;
        guint32 ids[2];
    } both = {take_word(cursor)};
    return both.ids[0];
}

static void read_mapping(Recording *recording, Cursor record, guint32 type)
{
    if (type != PERF_RECORD_MMAP && type != PERF_RECORD_MMAP2)
        return;
    Mapping mapping = {.pid = take_pid(&record)};
    mapping.start = take_word(&record);
    mapping.length = take_word(&record);
    mapping.offset = take_word(&record);
    skip_words(&record, type == PERF_RECORD_MMAP2 ? 4 : 0);
    mapping.file = kept_take(g_strndup(record.at, (gsize)(record.end - record.at)));
    g_array_append_val(recording->mappings, mapping);
}

/* The latest mapping counts, since exec keeps the pid. A forked child has its parent's. */
static Location locate(const Recording *recording, guint32 pid, guint64 address)
{
    Location found = {0};
    gboolean is_own = FALSE;
    for (guint i = recording->mappings->len; i-- > 0 && !is_own;) {
        const Mapping *mapping = &g_array_index(recording->mappings, Mapping, i);
        if (address - mapping->start >= mapping->length)
            continue;
        is_own = mapping->pid == pid;
        found = (Location){mapping->file, address - mapping->start + mapping->offset};
    }
    return found;
}

/* The fields are in the order that perf_event_open(2) gives. */
static void read_sample(Recording *recording, Cursor record, guint32 type)
{
    const guint64 has = recording->event.sample_type;
    if (type != PERF_RECORD_SAMPLE)
        return;
    skip_words(&record, (has & PERF_SAMPLE_IDENTIFIER) != 0);
    const guint64 address = take_word(&record);
    const guint32 pid = take_pid(&record);
    skip_words(&record, (guint64)__builtin_popcountll(
                            has & (PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID |
                                   PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD)));
    if (has & PERF_SAMPLE_CALLCHAIN)
        skip_words(&record, take_word(&record));
    if (has & PERF_SAMPLE_REGS_USER && take_word(&record) != PERF_SAMPLE_REGS_ABI_NONE)
        skip_words(&record, (guint64)__builtin_popcountll(recording->event.sample_regs_user));
    const guint64 top = has & PERF_SAMPLE_STACK_USER && take_word(&record) ? take_word(&record) : 0;
    const Sample sample = {locate(recording, pid, address), locate(recording, pid, top)};
    g_array_append_val(recording->samples, sample);
}

static gboolean visit_records(Recording *recording, Cursor data,
                              void (*visit)(Recording *, Cursor, guint32))
{
    for (struct perf_event_header header; data.end - data.at >= (gssize)sizeof header;
         data.at += header.size) {
        memcpy(&header, data.at, sizeof header);
        if (header.size < sizeof header || header.size > data.end - data.at)
            return FALSE;
        visit(recording, (Cursor){data.at + sizeof header, data.at + header.size}, header.type);
    }
    return TRUE;
}

/* Each CPU's records are together, so a sample may come before its mapping. */
static gboolean read_contents(Recording *recording, const char *contents, gsize size)
{
    FileHeader header;
    if (size < sizeof header + sizeof recording->event)
        return FALSE;
    memcpy(&header, contents, sizeof header);
    if (memcmp(header.magic, MAGIC, sizeof header.magic) != 0 || header.data.size == 0 ||
        header.attributes.offset > size - sizeof recording->event || header.data.offset > size ||
        header.data.size > size - header.data.offset)
        return FALSE;
    memcpy(&recording->event, contents + header.attributes.offset, sizeof recording->event);
    const char *start = contents + header.data.offset;
    const Cursor data = {start, start + header.data.size};
    return visit_records(recording, data, read_mapping) &&
           visit_records(recording, data, read_sample);
}

GArray *perf_data_read(const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    gsize size = 0;
    g_autoptr(GArray) mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    if (g_file_get_contents(path, &contents, &size, NULL) &&
        read_contents(&(Recording){.mappings = mappings, .samples = samples}, contents, size))
        return g_steal_pointer(&samples);
    return null_after(fail(error, "perf record left no whole file; see that the disk has room"));
}

/* The event in "cycles", "cycles:u", "cpu_core/cycles/u" or "cpu_atom/cycles:u/"; else NULL. */
static const char *event_in(const char *field)
{
    const char *slash = strchr(field, '/'), *start = slash ? slash + 1 : field;
    g_autofree char *name = g_strndup(start, strcspn(start, ":/ "));
    const char *const *event = PERF_EVENTS;
    while (*event &&
           g_ascii_strcasecmp(*event, g_str_equal(name, "cpu-cycles") ? "cycles" : name) != 0)
        event++;
    return *event;
}

/* NAN for "<not supported>" and the like. Some locales have a decimal comma. */
static double number_in(char *field)
{
    char *end = NULL;
    const double number = g_ascii_strtod(g_strdelimit(g_strstrip(field), ",", '.'), &end);
    return end > field && !*end && isfinite(number) ? number : NAN;
}

/* A line is [TIME;][CPU;]COUNT;UNIT;EVENT;[SPREAD%;]TIME-RUNNING;PERCENT-RUNNING;... */
static void read_line(const char *line, GPtrArray *counts)
{
    g_auto(GStrv) fields = g_strsplit(line, PERF_SEPARATOR, -1);
    const guint length = g_strv_length(fields);
    guint at = 2;
    while (at < length && !event_in(fields[at]))
        at++;
    if (*line == '#' || at >= length)
        return;
    const guint running = at + 1 + (at + 1 < length && g_str_has_suffix(fields[at + 1], "%"));
    const double count = number_in(fields[at - 2]);
    const char *event = event_in(fields[at]);
    if (count > 0 || (count == 0 && running < length && number_in(fields[running]) > 0))
        ((NamedFigure *)fact_for(counts, event, sizeof(NamedFigure)))->figure += count;
}

GPtrArray *perf_stat_parse(const char *output)
{
    GPtrArray *counts = kept_list();
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++)
        read_line(*line, counts);
    /* Some hypervisors offer counters that never move. */
    FOR_EACH(const NamedFigure *, count, counts)
        if (count->figure > 0 && g_strv_contains(WORDS("cycles", "instructions"), count->name))
            return counts;
    return kept_list();
}
