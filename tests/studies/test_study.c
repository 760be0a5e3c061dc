/* SPDX-License-Identifier: BSD-3-Clause */
/* A study from its file to its words, on programs whose figures are known. */
#include "report/answer.h"
#include "report/sections.h"
#include "study/race.h"
#include "study/record.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define HEAD "[study]\ntitle = Test\nreference = old\nrounds = 3\n"
#define QUESTION HEAD "[question]\ntext = Well?\nof = new\nagainst = old\n"

/* Its arguments are CASE=FIGURE. A figure is an expression, in which L is the launch. */
#define PROGRAM                                                                                    \
    "L=$0; for c; do echo \"case ${c%=*}\"; done; echo ready; figures=(\"${@#*=}\");"              \
    "while read -r _ _ i; do echo figure $((${figures[i]})); done"

enum {
    LAUNCHES = 4
};

static Brief *read_brief(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    Brief *brief = brief_read(path, error);
    g_unlink(path);
    return brief;
}

static Process *start_program(const char *cases, guint launch)
{
    g_autoptr(Strings) command = strings_new();
    strings_add_all(command, WORDS("bash", "-c", PROGRAM));
    strings_addf(command, "%u", launch);
    strings_add_split(command, cases, ";");
    return process_start(
        &(ProcessSpec){.argv = strings_vector(command), .log = "/dev/null", .converses = TRUE},
        NULL);
}

static gboolean launch(const Brief *brief, const char *cases, const char *tuned, Samples *samples,
                       GError **error)
{
    g_autoptr(Process) plain = start_program(cases, samples->launches);
    g_autoptr(Process) control = start_program(cases, samples->launches);
    g_autoptr(Process) profiled = tuned ? start_program(tuned, samples->launches) : NULL;
    const Runner runners[] = {
        {plain, "/dev/null", samples_build(samples, "gcc", FALSE), "old", RUNS_ALL},
        {control, "/dev/null", 0, "old", RUNS_CONTROL},
        {profiled, "/dev/null", tuned ? samples_build(samples, "gcc", TRUE) : 0, "old", RUNS_ALL},
    };
    return study_race(&(StudyRace){brief, runners, tuned ? 3 : 2, 0.001, 60}, samples, error);
}

static char *run_study(const char *text, const char *cases, const char *tuned, GError **error)
{
    g_autoptr(Brief) brief = read_brief(text, error);
    g_autoptr(Samples) samples = samples_new();
    for (guint i = 0; i < LAUNCHES; i++)
        if (!brief || !launch(brief, cases, tuned, samples, error))
            return NULL;
    g_autoptr(json_t) json = json_pack("{s[o] s[{}] s{}}", "studies", study_record(brief, samples),
                                       "workloads", "project");
    Report *report = schema_read(&REPORT_SCHEMA, json);
    const View *view = view_new(report);
    report->answer = answer_from(view);
    g_autoptr(Document) document = document_new();
    section_answer(view, document);
    section_studies(view, document);
    return document_to_markdown(document);
}

/* The outcome is the study's section as Markdown, or "error: " and the message. */
static void expect(const char *text, const char *cases, const char *tuned, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *outcome = run_study(text, cases, tuned, &error);
    if (!outcome)
        outcome = g_strconcat("error: ", error->message, NULL);
    if (!g_pattern_match_simple(pattern, outcome))
        fail_msg("expected %s\nin %s", pattern, outcome);
}

static void an_answer_needs_the_whole_interval(void **state)
{
    (void)state;
    const char *question = QUESTION "points = .\nat-least = 1.1\n";
    expect(question, "*/a 1=100; new/a 1=120", NULL, "*Well? Yes. Here new runs at 1.20 times*");
    expect(question, "*/a 1=100; new/a 1=105", NULL, "*Well? No.*");
    expect(question, "*/a 1=100; new/a 1=100+L*20", NULL, "*Well? Too close to call.*");
    expect(QUESTION "points = .\nat-most = 0.98\n", "*/a 1=100; new/a 1=90", NULL, "*Well? Yes.*");
    expect(QUESTION "points = b\nat-most = 1\n", "*/a 1=100; new/a 1=90", NULL, "*Not measured*");
}

static void builds_are_told_apart(void **state)
{
    (void)state;
    expect(QUESTION "points = .\nat-least = 1.1\n", "*/a 1=100; new/a 1=100",
           "*/a 1=150; new/a 1=300",
           "*Yes with gcc PGO. No with gcc. Here new runs at 1.00 to 2.00 times*"
           "Control: old*1.00 (1.00-1.00)*new*3.00*old*1.50*");
}

static void the_better_rival_counts_at_each_point(void **state)
{
    (void)state;
    const char *cases = "*/a 1=100; x/a 1=50; new/a 1=400; */a 2=50; x/a 2=100; new/a 2=81";
#define TWO_RIVALS HEAD "[question]\ntext = Well?\nof = new\nagainst = old, x\npoints = a\n"
    expect(TWO_RIVALS "at-least = 0.95\n", cases, NULL, "*Yes.*1.80 times*better of old and x*");
    expect(TWO_RIVALS "at-least = 0.95\neach-point = yes\n", cases, NULL,
           "*Well? No.*under 0.95 at 1 of them*0.81 | a 2*");
}

static void one_bad_point_does_not_end_the_threshold(void **state)
{
    (void)state;
    expect(QUESTION "points = .\nat-least = 1.02\nthreshold = yes\n",
           "*/a 64=100; new/a 64=200; */a 1024=100; new/a 1024=101; */a 128=100; new/a 128=99;"
           "*/a 256=100; new/a 256=120",
           NULL, "*Up to 256 with gcc.*");
}

static void the_published_figure_is_compared(void **state)
{
    (void)state;
    const char *question = QUESTION "points = .\nat-least = 1\npublished = 0.9\nsource = in 2016\n";
    expect(question, "*/a 1=100; new/a 1=91", NULL,
           "*Published: 0.9, in 2016. This machine agrees*");
    expect(question, "*/a 1=100; new/a 1=70+L*15", NULL, "*neither confirm nor refute*");
    expect(question, "*/a 1=100; new/a 1=70", NULL, "*effect is larger here*");
    expect(question, "*/a 1=100; new/a 1=96", NULL, "*effect is smaller here*");
    expect(question, "*/a 1=100; new/a 1=100", NULL, "*This machine disagrees*");
    expect(question, "*/a 1=100; new/a 1=120", NULL, "*This machine disagrees*");
}

static void charts_are_drawn(void **state)
{
    (void)state;
    expect(HEAD "[chart]\ntext = Sizes\nof = new\nagainst = old\npoints = .\n",
           "*/a 64=100; new/a 64=125", NULL, "*Sizes*64 *o*1.25*faster*");
}

static void bad_input_is_named(void **state)
{
    (void)state;
    const char *cases = "*/a 1=100";
    expect("[study]\ntitle = Test\n", cases, NULL, "error: *:1: *'reference'");
    expect("[study]\nformat = 2\n", cases, NULL, "error: *:2: *upgrade*");
    expect(HEAD "[other]\n", cases, NULL, "error: *:5: *sections*");
    expect(QUESTION "points = .\n", cases, NULL, "error: *:5: *'at-least' or 'at-most'");
    expect(QUESTION "points = (\n", cases, NULL, "error: *:9: *");
    expect(HEAD, "", NULL, "error: *no 'case' line*");
    expect(HEAD, "nameless=1", NULL, "error: *CONTESTANT/PANEL X*");
    expect(HEAD, "*/a 1=0", NULL, "error: *a 1, '0' is not a figure above 0*");
    expect(HEAD, "*/a 1=1/0", NULL, "error: in the case */a 1, *");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_needs_the_whole_interval),
        cmocka_unit_test(builds_are_told_apart),
        cmocka_unit_test(the_better_rival_counts_at_each_point),
        cmocka_unit_test(one_bad_point_does_not_end_the_threshold),
        cmocka_unit_test(the_published_figure_is_compared),
        cmocka_unit_test(charts_are_drawn),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
