/* SPDX-License-Identifier: BSD-3-Clause */
/* The typed report: to JSON and back, and its wording. The operands are stored reports. */
#include "base/files.h"
#include "report/answer.h"
#include "report/report.h"

#include "cmocka_all.h"

#include <math.h>
#include <string.h>

static char **stored;

static void assert_written(const Schema *schema, const void *fact, const char *expected)
{
    g_autoptr(json_t) json = schema_write(schema, fact);
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(12));
    assert_string_equal(g_strdelimit(text, "\"", '\''), expected);
}

/* JSON with ' for its quotes. */
static void *parsed(const Schema *schema, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(json_t) json = json_loads(quoted, 0, NULL);
    assert_non_null(json);
    return schema_read(schema, json);
}

TEST(a_stored_report_is_written_as_it_was_read)
{
    for (char **path = stored; *path; path++) {
        g_autoptr(json_t) before = file_read_json(*path, NULL);
        g_autoptr(json_t) after = schema_write(&REPORT_SCHEMA, report_read(*path, NULL));
        assert_true(json_equal(before, after));
    }
}

TEST(a_stored_answer_follows_from_its_facts)
{
    for (char **path = stored; *path; path++) {
        const Report *report = report_read(*path, NULL);
        const Strings *answer = answer_from(view_new(report));
        assert_int_equal(answer->len, report->answer->len);
        FOR_EACH(const char *, paragraph, answer)
            assert_string_equal(paragraph, report->answer->pdata[paragraph_index]);
    }
}

TEST(empty_members_are_null_or_left_out)
{
    assert_written(
        &MACHINE_SCHEMA,
        &(Machine){.cpu = "\xff", .steal = KEPT(double, 0), .boost = KEPT(gboolean, FALSE)},
        "{'cpu':'\uFFFD','cores':0,'core_types':{},'system':'','steal':0.0,'boost':false}");
    assert_written(
        &VARIANT_SCHEMA, &(VariantFacts){.id = "gcc", .copy = ""},
        "{'id':'gcc','compiler':'','family':'','copy':null,'profile':null,'build_dir':'',"
        "'baseline':null,'dropped':null,'flags':[],'programs':[],'redirected':0,'proof':null}");
    assert_written(&COMPARISON_SCHEMA, &(Comparison){0}, "{'workload':'','variant':''}");
    assert_written(
        &COMPARISON_SCHEMA, &(Comparison){.estimate = {2, 0, INFINITY, VERDICT_UNCLEAR}},
        "{'workload':'','variant':'','ratio':2.0,'low':1e-12,'high':1e12,'verdict':'unclear'}");
}

TEST(members_that_no_stored_report_has_come_back)
{
    const char *delivered =
        "{'variant':'gcc','workloads':{'a':'gcc'},'programs':[],'folders':{},"
        "'gain':{'ratio':1.5,'low':1.25,'high':2.0,'verdict':'faster'},"
        "'rejected':[{'scope':'workload','workload':'a','variant':'gcc.a','reason':'slow'}],"
        "'from_bundle':true,'digest':'00ff'}";
    const char *perf =
        "{'workload':'a','variant':'gcc','counters':{'per':'run','with_set_up':true,'cycles':0.0}}";
    assert_written(&DELIVERED_SCHEMA, parsed(&DELIVERED_SCHEMA, delivered), delivered);
    assert_written(&PERF_SCHEMA, parsed(&PERF_SCHEMA, perf), perf);
}

TEST(what_has_another_type_reads_as_empty)
{
    const Report *report =
        parsed(&REPORT_SCHEMA, "{'date':1,'warnings':[1,'w'],'results':{},'tune':[],"
                               "'sites':'x','code':[],'machine':{'cores':-1e300,'steal':'x'}}");
    assert_string_equal(report->date, "");
    assert_int_equal(report->warnings->len, 1);
    assert_int_equal(report->results->len + report->code->len + report->machine->cores, 0);
    assert_true(!report->tune && !report->sites && !report->machine->steal);
}

static void assert_renders(const json_t *json)
{
    const Report *report = schema_read(&REPORT_SCHEMA, json);
    g_autofree char *text = report_as(report, "md", NULL);
    assert_non_null(strstr(text, "Set-up"));
    answer_from(view_new(report));
}

/* Renders the whole without each member in turn. Of an array, the first item stands for all. */
static void omit_each(json_t *part, const json_t *whole)
{
    if (json_is_array(part))
        omit_each(json_array_get(part, 0), whole);
    const char *key;
    json_t *member;
    json_object_foreach(part, key, member) {
        omit_each(member, whole);
        json_incref(member);
        json_object_set_new(part, key, json_null());
        assert_renders(whole);
        json_object_set_new(part, key, member);
    }
}

TEST(a_report_renders_without_any_one_member)
{
    for (char **path = stored; *path; path++) {
        g_autoptr(json_t) json = file_read_json(*path, NULL);
        omit_each(json, json);
    }
    g_autofree char *summary = report_summary(&(Report){0});
    assert_true(g_str_has_prefix(summary, "pktpgo:"));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_report_is_written_as_it_was_read),
        cmocka_unit_test(a_stored_answer_follows_from_its_facts),
        cmocka_unit_test(empty_members_are_null_or_left_out),
        cmocka_unit_test(members_that_no_stored_report_has_come_back),
        cmocka_unit_test(what_has_another_type_reads_as_empty),
        cmocka_unit_test(a_report_renders_without_any_one_member),
    };
    stored = argv + 1;
    return argc > 1 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
