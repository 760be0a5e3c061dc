/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/ask.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "base/process.h"
#include "commands/upstream/reproducer.h"

#include <string.h>

enum {
    PATIENCE_SECONDS = 60
};

/* The exit status and the verdict line must agree, so that a script that dies is no answer. */
static void read_verdict(Answer *answer, const char *output, gboolean succeeded)
{
    const char *last_line = strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;
    for (Outcome outcome = 0; outcome < OUTCOME_NOT_ASKED; outcome++) {
        g_autofree char *opening = g_strconcat(outcome_name(outcome), ": ", NULL);
        if (g_str_has_prefix(last_line, opening) && succeeded == (outcome == OUTCOME_SHOWS)) {
            answer->outcome = outcome;
            answer->reason = g_strdup(last_line + strlen(opening));
            return;
        }
    }
    answer->reason = g_strdup("the script ended without a verdict");
}

/* From after the log's own first line, to before the assembly or the verdict. */
static char *transcript_of(const char *output)
{
    const char *start = strchr(output, '\n');
    const char *end = strstr(output, "\n--- actual\n");
    end = end ? end : strrchr(output, '\n');
    return start && end > start ? g_strndup(start + 1, (gsize)(end - start - 1)) : g_strdup("");
}

static gboolean run_script(Answer *answer, GError **error)
{
    g_autofree char *log = path_join(answer->folder, "repro.log");
    g_autoptr(Strings) unset = strings_new();
    strings_add_all(unset, WORDS("CC=", "OLD_CC=", "PROFDATA=", "GCOV_TOOL="));
    const ProcessSpec spec = {WORDS("sh", "repro.sh", "."), log, answer->folder, .setenv = unset};
    g_autoptr(Process) process = process_start(&spec, error);
    if (!process)
        return FALSE;
    if (!process_ended(process, PATIENCE_SECONDS)) {
        answer->reason = g_strdup_printf("it took more than %d s", PATIENCE_SECONDS);
        return interrupt_check(error);
    }
    g_autofree char *output = g_strchomp(file_text_from(log, 0));
    read_verdict(answer, output, process_succeeded(process, NULL));
    answer->transcript = transcript_of(output);
    return TRUE;
}

static gboolean ask_one(void *item, const void *context G_GNUC_UNUSED, GError **error)
{
    Answer *answer = item;
    g_autofree char *subject =
        g_strdup_printf("%s for %s", answer->candidate->name, answer->question->name);
    progress_begin("probe", subject);
    const gboolean ran =
        reproducer_write(answer->question, answer->candidate, answer->folder, error) &&
        run_script(answer, error);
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

static Answer *add_answer(const Question *question, const Candidate *candidate)
{
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){question, candidate, .outcome = OUTCOME_UNTESTED};
    if (candidate->compiler && !concerns(question, candidate->compiler))
        answer->outcome = OUTCOME_NOT_ASKED;
    else
        answer->reason = g_strdup(candidate->problem);
    g_ptr_array_add(question->answers, answer);
    return answer;
}

gboolean ask_all(const GPtrArray *questions, const GPtrArray *candidates, const char *work,
                 GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_EACH(const Question *, question, questions)
        FOR_EACH(const Candidate *, candidate, candidates) {
            Answer *answer = add_answer(question, candidate);
            if (answer->outcome == OUTCOME_NOT_ASKED || candidate->problem)
                continue;
            answer->folder = g_strdup_printf("%s/%s.%u-%s", work, question->name, candidate_index,
                                             candidate->compiler->name);
            g_ptr_array_add(open, answer);
        }
    progress_expect("probe", open->len, 0.3);
    return jobs_run(open, ask_one, NULL, error);
}
