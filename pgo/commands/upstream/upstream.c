/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/upstream.h"

#include "base/console.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/interrupt.h"
#include "base/kept.h"
#include "base/stamp.h"
#include "commands/upstream/ask.h"
#include "commands/upstream/summary.h"
#include "commands/upstream/suspects.h"
#include "host/host.h"

#include <stdio.h>

static GPtrArray *choose_questions(const UpstreamRequest *request, const GPtrArray *compilers)
{
    GPtrArray *questions = questions_standard();
    if (request->report && request->report->sites)
        suspects_add(request->report, compilers, questions);
    for (guint i = questions->len; request->probes->len > 0 && i-- > 0;)
        if (!strings_contain(request->probes, ((Question *)questions->pdata[i])->probe->name))
            g_ptr_array_remove_index(questions, i);
    return questions;
}

static gboolean measure_one(Finding *finding, Claims *claims, GPtrArray *races, GError **error)
{
    g_autoptr(GError) cause = NULL;
    progress_begin("time", finding->name);
    if (!cost_measure(finding->result, finding->name, claims, races, &finding->cost, &cause) &&
        interrupt_check(NULL)) {
        warn("%s could not be timed: %s", finding->name, cause->message);
        finding->cost.unmeasured = "the timing failed";
    }
    progress_end("time");
    return interrupt_check(error);
}

static gboolean measure_all(const GPtrArray *findings, gboolean times, GPtrArray *races,
                            GError **error)
{
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    FOR_EACH(Finding *, finding, findings) {
        const char *untimed = finding->result->question->probe->untimed;
        if (untimed)
            finding->cost.unmeasured = untimed;
        else if (!times)
            finding->cost.unmeasured = "pktpgo was run with --no-timing";
        else
            g_ptr_array_add(timed, finding);
    }
    progress_expect("time", timed->len, 2);
    Claims *claims = kept_list();
    FOR_EACH(Finding *, finding, timed)
        if (!measure_one(finding, claims, races, error))
            return FALSE;
    claims_settle(claims, INTERVAL_RISK);
    return TRUE;
}

static const char *why_no_finding(const Question *question)
{
    const char *why = "a reduced test does not show it";
    FOR_EACH(const ProbeResult *, result, question->results)
        if (result->outcome == OUTCOME_UNTESTED)
            why = "could not test it with every compiler";
    return why;
}

/* Code of another kind is not yet a loss. Only the newest version was timed. */
static void withdraw(const Finding *finding)
{
    FOR_EACH(ProbeResult *, result, finding->result->question->results) {
        if (result->outcome != OUTCOME_SHOWS)
            continue;
        const gboolean timed = result == finding->result && !finding->cost.unmeasured;
        g_autofree char *cost = cost_brief(&finding->cost);
        result->outcome = timed ? OUTCOME_ABSENT : OUTCOME_UNTESTED;
        result->reason = timed ? kept_printf("%s, at a cost of %s", result->reason, cost)
                               : kept_printf("%s, but that was not timed", result->reason);
    }
}

/* Only the terminal hears which site is which. */
static void judge_suspect(const Question *question, GPtrArray *findings)
{
    Finding *own = NULL;
    FOR_EACH(Finding *, finding, findings)
        own = finding->result->question == question ? finding : own;
    if (own && (!question->probe->needs_cost || cost_is_real(&own->cost))) {
        note("%s comes from the copy at %s", own->name, question->site);
        return;
    }
    note("no finding for %s, the copy at %s: %s", question->name, question->site,
         !own                   ? why_no_finding(question)
         : own->cost.unmeasured ? "it counts only if it is slower, and was not timed"
                                : "a reduced test does not measure slower");
    if (own) {
        withdraw(own);
        g_ptr_array_remove(findings, own);
    }
}

static gboolean write_summaries(const UpstreamRecord *record, const char *folder, GError **error)
{
    Document *summary = summary_document(record);
    g_autofree char *text = document_to_text(summary);
    g_autofree char *markdown = document_to_markdown(summary);
    g_autofree char *record_path = path_join(folder, "findings.json");
    g_autofree char *text_path = path_join(folder, "summary.txt");
    g_autofree char *markdown_path = path_join(folder, "README.md");
    g_autoptr(json_t) written = schema_write(&UPSTREAM_SCHEMA, record);
    return file_write_json(record_path, written, error) && file_write(text_path, text, -1, error) &&
           file_write(markdown_path, markdown, -1, error);
}

static Inputs *contents_of(const char *folder)
{
    Inputs *inputs = inputs_new();
    inputs_add_value(inputs, "the drafts", kept_take(fingerprint_of_folder(folder)));
    return inputs;
}

/* Drafts are there to be edited, so a folder that is not as it was written is moved aside. */
static gboolean make_room(const char *folder, const char *stamp, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(Inputs) contents = contents_of(folder);
    if (stamp_read(stamp, contents).result)
        return folder_remove(folder, error);
    g_autofree char *aside = NULL;
    for (guint i = 1; !aside || g_file_test(aside, G_FILE_TEST_EXISTS); i++) {
        g_free(aside);
        aside = g_strdup_printf("%s-edited-%u", folder, i);
    }
    note("the earlier drafts were changed, so they are kept as %s", path_shown(aside));
    return file_move(folder, aside, error);
}

static gboolean publish(const char *staged, const Out *out, GError **error)
{
    g_autofree char *folder = out_path(out, "upstream");
    g_autofree char *stamp = out_path(out, "work/upstream.stamp");
    g_autoptr(Inputs) contents = contents_of(staged);
    return make_room(folder, stamp, error) && file_move(staged, folder, error) &&
           stamp_write(stamp, contents, NULL, error);
}

const UpstreamRecord *upstream_run(const UpstreamRequest *request, const Out *out, GError **error)
{
    const GPtrArray *compilers = probed_compilers_open(request->compilers);
    const GPtrArray *questions = choose_questions(request, compilers);
    g_autofree char *work = out_path(out, "work/upstream");
    if (!folder_renew(work, error) || !ask_all(questions, compilers, work, error))
        return NULL;
    GPtrArray *findings = findings_from(questions);
    GPtrArray *races = kept_list();
    if (!measure_all(findings, request->times, races, error))
        return NULL;
    progress_finish();
    FOR_EACH(const Question *, question, questions)
        if (question->site)
            judge_suspect(question, findings);

    const char *cpu = THIS_MACHINE.describe()->cpu;
    g_autofree char *staged = path_join(work, "staged");
    FOR_EACH(const Finding *, finding, findings)
        if (!finding_write(finding, cpu, staged, error))
            return NULL;
    const UpstreamRecord *record = upstream_record(compilers, questions, findings, cpu);
    return write_summaries(record, staged, error) && samples_write(races, staged, error) &&
                   publish(staged, out, error)
               ? record
               : NULL;
}
