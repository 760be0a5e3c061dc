/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections that say how far the figures can be trusted, and how to get them again. */
#include "report/sections.h"

void section_warnings(const View *view, Document *document)
{
    if (json_array_size(view_list(view, "warnings")) > 0)
        document_add(document, BLOCK_HEADING, "Warnings");
    JSON_FOR_EACH(warning, view_list(view, "warnings"))
        if (json_is_string(warning))
            document_add(document, BLOCK_ITEM, "%s", json_string_value(warning));
}

/* A name such as "clang" does not tell the version. */
static void add_versions(const View *view, Document *document)
{
    g_autoptr(Strings) versions = strings_new();
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        strings_addf(versions, "%s is version %s", json_text(compiler, "name"),
                     json_text(compiler, "version"));
    g_autofree char *list = strings_join(versions, "; ");
    if (*list)
        document_add(document, BLOCK_PARAGRAPH, "%s.", list);
}

void section_profiles(const View *view, Document *document)
{
    add_versions(view, document);
    double least_matched = 1, redirected = 0;
    guint tuned = 0;
    JSON_FOR_EACH(variant, view_list(view, "variants")) {
        const json_t *proof = json_object_get(variant, "proof");
        redirected = MAX(redirected, json_figure(variant, "redirected"));
        if (json_is_object(proof)) {
            least_matched = MIN(least_matched, json_figure(proof, "matched"));
            tuned++;
        }
    }
    if (tuned == 0)
        return;
    document_add(document, BLOCK_PARAGRAPH,
                 "The profile applied: %s matched %s%.1f%% of the trained counts, and no "
                 "instrumentation is left.",
                 tuned == 1 ? "the tuned build" : "each tuned build",
                 tuned > 1 && least_matched < 1 ? "at least " : "", 100 * least_matched);
    if (redirected > 0)
        document_add(document, BLOCK_PARAGRAPH, "The copy mode reached %g source file%s.",
                     redirected, redirected == 1 ? "" : "s");
}

static void add_fact(Document *document, const char *label, const char *text)
{
    if (*text)
        document_add(document, BLOCK_ITEM, "%s: %s", label, text);
}

static void add_words(Document *document, const char *label, const json_t *words)
{
    g_autoptr(Strings) list = strings_from_json(words);
    g_autofree char *text = strings_to_command(list);
    add_fact(document, label, text);
}

static void add_compiler(const View *view, const json_t *compiler, Document *document)
{
    const char *name = json_text(compiler, "name");
    add_fact(document, name, json_text(compiler, "banner"));
    JSON_FOR_EACH(variant, view_list(view, "variants"))
        if (g_str_equal(json_text(variant, "compiler"), name) && *json_text(variant, "profile")) {
            g_autofree char *label =
                g_strdup_printf("Flags added for %s", json_text(variant, "id"));
            add_words(document, label, json_object_get(variant, "flags"));
            return;
        }
}

void section_set_up(const View *view, Document *document)
{
    const json_t *report = view->report, *machine = json_object_get(report, "machine");
    const json_t *project = json_object_get(report, "project");
    document_add(document, BLOCK_HEADING, "Set-up");
    document_add(document, BLOCK_ITEM, "CPU: %s, %g cores; %s", json_text(machine, "cpu"),
                 json_figure(machine, "cores"), json_text(machine, "system"));
    add_fact(document, "DPDK", json_text(report, "dpdk"));
    JSON_FOR_EACH(compiler, view_list(view, "compilers"))
        add_compiler(view, compiler, document);
    add_words(document, "Flags that any of the project's targets has",
              json_object_get(project, "flags"));
    add_words(document, "Meson options", json_object_get(project, "options"));
    add_words(document, "Profiled and redirected", json_object_get(project, "only"));
    add_words(document, "Command", json_object_get(report, "command"));
    document_add(document, BLOCK_ITEM, "pktpgo %s, %s", json_text(report, "pktpgo"),
                 json_text(report, "date"));
    if (json_array_size(view_list(view, "results")) > 0)
        document_add(
            document, BLOCK_PARAGRAPH,
            "Method: the builds take turns in shuffled order. A launch has fresh processes "
            "and a new code layout, and gives the median ratio of its turns. Intervals are "
            "over launches. 'faster' and 'slower' are corrected for the number of variants "
            "on a workload. A control is the baseline raced against itself.");
}
