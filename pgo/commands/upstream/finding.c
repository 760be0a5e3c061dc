/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/finding.h"

#include "base/files.h"
#include "base/kept.h"
#include "base/process.h"
#include "commands/upstream/draft.h"
#include "commands/upstream/reproducer.h"

GPtrArray *findings_from(const GPtrArray *questions)
{
    GPtrArray *findings = kept_list();
    for (gsize i = 0; FAMILIES[i]; i++)
        FOR_EACH(const Question *, question, questions) {
            const ProbeResult *result = question_newest_showing(question, FAMILIES[i]);
            const char *name = kept_printf("%s-%s", FAMILIES[i]->name, question->name);
            if (result)
                g_ptr_array_add(findings, KEPT(Finding, name, .result = result));
        }
    return findings;
}

/* -P leaves out the line markers, which would name the user's folders. */
static gboolean preprocess(const ProbeResult *result, const char *folder, GError **error)
{
    const Question *question = result->question;
    g_autoptr(Strings) command = compiler_command(result->probed->compiler);
    g_auto(GStrv) flags = g_strsplit(question->flags, " ", -1);
    strings_add_all(command, (const char *const *)flags);
    if (question->probe == probe_named("fortify"))
        strings_addf(command, "-D_FORTIFY_SOURCE=%u", question->fortify);
    strings_add_all(command, WORDS("-E", "-P", "test.c", "-o", "test.i"));
    g_autofree char *log = path_join(result->folder, "preprocess.log");
    return process_run(&(ProcessSpec){strings_vector(command), log, .folder = folder}, error);
}

static gboolean write_sizes(const Question *question, const char *folder, GError **error)
{
    g_autofree char *path = path_join(folder, "sizes.txt");
    g_autofree char *text = sizes_to_text(question->sizes);
    return file_write(path, text, -1, error);
}

gboolean finding_write(const Finding *finding, const char *cpu, const char *parent, GError **error)
{
    const ProbeResult *result = finding->result;
    g_autofree char *folder = path_join(parent, finding->name);
    g_autofree char *path = path_join(folder, "report.md");
    g_autofree char *report = draft_report(result, &finding->cost, cpu);
    return reproducer_write(result->question, result->probed, folder, error) &&
           preprocess(result, folder, error) && file_write(path, report, -1, error) &&
           (!result->question->site || write_sizes(result->question, folder, error));
}
