/* SPDX-License-Identifier: BSD-3-Clause */
/* Reading what perf writes. */
#include "base/files.h"
#include "explain/perf_data.h"

#include "cmocka_all.h"

#include <linux/perf_event.h>
#include <unistd.h>

static void expect(const char *output, const char *wanted)
{
    const GPtrArray *counts = perf_stat_parse(output);
    g_autoptr(Strings) found = strings_new();
    FOR_EACH(const NamedFigure *, count, counts)
        strings_addf(found, "%s=%g", count->name, count->figure);
    g_autofree char *text = strings_join(found, " ");
    assert_string_equal(text, wanted);
}

TEST(counts_in_every_form)
{
    static const char *const FORMS[] = {
        "1200;;cycles\n",
        "1200;;cycles;500;100.00;3.1;GHz\n",
        "# started on Mon Jan  5 10:00:00 2026\n\n1200;;cycles:u;500;100.00;;\n",
        "1200;;cpu-cycles:u;500;62.50;;\r\n",
        "1200,00;;cycles;500;100,00;;",
        "1200;;cycles;0.35%;500;100.00;;\n;;;;;0.10;stalled cycles per insn\n",
        "Events disabled\n1.26;msec;task-clock;126;100.00;0.5;CPUs\n1200;;cycles;5;100.00;;",
        "700;;cpu_core/cycles/u;5;100.00;;\n500;;cpu_atom/cycles:u/;5;100.00;;\n",
        "1200;;cpu_core/cycles/;5;100.00;;\n<not counted>;;cpu_atom/cycles/;0;0.00;;\n",
        "1200;;armv8_pmuv3_0/cycles/u;5;100.00;;\n",
        "CPU0;700;;cycles;5;100.00;;\nCPU1;500;;cycles;5;100.00;;\n",
        "S0-D0-C0;2;1200;;cycles;5;100.00;;\n",
        "     1.001;700;;cycles;5;100.00;;\n     2.002;500;;cycles;5;100.00;;\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(FORMS); i++)
        expect(FORMS[i], "cycles=1200");
}

TEST(what_was_not_counted_is_no_zero)
{
    static const char *const FORMS[] = {
        "",
        "<not supported>;;cycles:u;0;100.00;;\n<not supported>;;instructions:u;0;100.00;;\n",
        "<not counted>;;cycles;0;0.00;;\n",
        "0;;cycles;500;100.00;;\n0;;instructions;500;100.00;;\n0;;branch-misses;500;100.00;;\n",
        "Error:\nAccess to performance monitoring and observability operations is limited.\n",
        "nan;;cycles;5;100.00;;\n-4;;instructions;5;100.00;;\n",
        "12;;stalled-cycles-frontend;5;100.00;;\n1200;;cyc",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(FORMS); i++)
        expect(FORMS[i], "");
    expect(
        "9;;instructions;5;100.00;;\n0;;branch-misses;0;0.00;;\n0;;iTLB-load-misses:u;5;100.00;;\n"
        "<not supported>;;L1-icache-load-misses;0;100.00;;\n",
        "instructions=9 iTLB-load-misses=0");
}

/* A sample that comes before its mapping, as from another CPU. */
typedef struct {
    char magic[8];
    guint64 sizes[2], attributes[2], data[2];
    struct perf_event_attr event;
    struct perf_event_header sample;
    guint64 address, pid, chain_length, stack_size, stack_top;
    struct perf_event_header mapping;
    guint64 owner, start, length, offset;
    char file[8];
} PerfFile;

static GArray *read_bytes(const PerfFile *file, gsize size)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    assert_true(g_file_set_contents_full(path, (const char *)file, (gssize)size,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    GArray *samples = perf_data_read(path, NULL);
    unlink(path);
    return samples;
}

TEST(a_recording_is_read_whole_or_refused)
{
    PerfFile file = {.magic = {'P', 'E', 'R', 'F', 'I', 'L', 'E', '2'},
                     .attributes = {offsetof(PerfFile, event)},
                     .data = {offsetof(PerfFile, sample), sizeof file - offsetof(PerfFile, sample)},
                     .event.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_CALLCHAIN |
                                          PERF_SAMPLE_STACK_USER,
                     .sample = {PERF_RECORD_SAMPLE, 0, 48},
                     .address = 0x5010,
                     .stack_size = 8,
                     .stack_top = 0x6000,
                     .mapping = {PERF_RECORD_MMAP, 0, 48},
                     .start = 0x5000,
                     .length = 0x1000,
                     .offset = 0x200,
                     .file = "/app"};
    g_autoptr(GArray) samples = read_bytes(&file, sizeof file);
    assert_int_equal(samples->len, 1);
    const Sample *sample = &g_array_index(samples, Sample, 0);
    assert_string_equal(sample->at.file, "/app");
    assert_int_equal(sample->at.offset, 0x210);
    assert_null(sample->stack_top.file);

    for (gsize size = 0; size < sizeof file; size += 4)
        assert_null(read_bytes(&file, size));
    file.chain_length = G_MAXUINT64;
    g_autoptr(GArray) overlong = read_bytes(&file, sizeof file);
    assert_int_equal(overlong->len, 1);
    file.sample.size = 0;
    assert_null(read_bytes(&file, sizeof file));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_in_every_form),
        cmocka_unit_test(what_was_not_counted_is_no_zero),
        cmocka_unit_test(a_recording_is_read_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
