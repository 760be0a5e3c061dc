/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/ask.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "base/kept.h"
#include "base/process.h"
#include "commands/upstream/reproducer.h"

#include <string.h>

enum {
    PATIENCE_SECONDS = 60
};

/* The exit status and the verdict line must agree, so that a script that dies is no result. */
static void read_verdict(ProbeResult *result, const char *output, gboolean succeeded)
{
    const char *last_line = strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;
    for (Outcome outcome = 0; outcome < OUTCOME_NOT_ASKED; outcome++) {
        g_autofree char *opening = g_strconcat(outcome_name(outcome), ": ", NULL);
        if (g_str_has_prefix(last_line, opening) && succeeded == (outcome == OUTCOME_SHOWS)) {
            result->outcome = outcome;
            result->reason = kept_text(last_line + strlen(opening));
            return;
        }
    }
    result->reason = "the script ended without a verdict";
}

/* From after the log's own first line, to before the assembly or the verdict. */
static char *transcript_of(const char *output)
{
    const char *start = strchr(output, '\n');
    const char *end = strstr(output, "\n--- actual\n");
    end = end ? end : strrchr(output, '\n');
    return start && end > start ? g_strndup(start + 1, (gsize)(end - start - 1)) : g_strdup("");
}

static gboolean run_script(ProbeResult *result, GError **error)
{
    g_autofree char *log = path_join(result->folder, "repro.log");
    g_autoptr(Strings) unset = strings_new();
    strings_add_all(unset, WORDS("CC=", "OLD_CC=", "PROFDATA=", "GCOV_TOOL="));
    const ProcessSpec spec = {WORDS("sh", "repro.sh", "."), log, result->folder, .setenv = unset};
    g_autoptr(Process) process = process_start(&spec, error);
    if (!process)
        return FALSE;
    if (!process_ended(process, PATIENCE_SECONDS)) {
        result->reason = kept_printf("it took more than %d s", PATIENCE_SECONDS);
        return interrupt_check(error);
    }
    g_autofree char *output = g_strchomp(file_text_from(log, 0));
    read_verdict(result, output, process_succeeded(process, NULL));
    result->transcript = kept_take(transcript_of(output));
    return TRUE;
}

static gboolean ask_one(void *item, const void *context G_GNUC_UNUSED, GError **error)
{
    ProbeResult *result = item;
    g_autofree char *subject =
        g_strdup_printf("%s for %s", result->probed->name, result->question->name);
    progress_begin("probe", subject);
    const gboolean ran =
        reproducer_write(result->question, result->probed, result->folder, error) &&
        run_script(result, error);
    progress_end("probe");
    return ran;
}

static gboolean concerns(const Question *question, const Compiler *compiler)
{
    if (question->only && question->only != compiler->family)
        return FALSE;
    return !question->older ||
           strverscmp(compiler->version, question->older->compiler->version) >= 0;
}

static ProbeResult *add_result(const Question *question, const ProbedCompiler *probed)
{
    ProbeResult *result = KEPT(ProbeResult, question, probed, .outcome = OUTCOME_UNTESTED);
    if (probed->compiler && !concerns(question, probed->compiler))
        result->outcome = OUTCOME_NOT_ASKED;
    else
        result->reason = probed->problem;
    g_ptr_array_add(question->results, result);
    return result;
}

gboolean ask_all(const GPtrArray *questions, const GPtrArray *compilers, const char *work,
                 GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_EACH(const Question *, question, questions)
        FOR_EACH(const ProbedCompiler *, probed, compilers) {
            ProbeResult *result = add_result(question, probed);
            if (result->outcome == OUTCOME_NOT_ASKED || probed->problem)
                continue;
            result->folder = kept_printf("%s/%s.%u-%s", work, question->name, probed_index,
                                         probed->compiler->name);
            g_ptr_array_add(open, result);
        }
    progress_expect("probe", open->len, 0.3);
    return jobs_run(open, ask_one, NULL, error);
}
