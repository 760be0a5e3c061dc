/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/source.h"

#include "base/file_state.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/named_inputs.h"

#include <string.h>

enum {
    LARGEST_READ_BYTES = 8 << 20
};

typedef struct {
    Survey *survey;
    Fingerprint *print;
    Strings *units;
    GRegex *ignored, *capture, *unit, *header, *dpdk;
} Walk;

static GRegex *pattern(const char *text)
{
    return kept(g_regex_new(text, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
}

/* Bundles hold this fingerprint, so what goes into it stays as it is: no hidden file does. */
static void add_to_fingerprint(Walk *walk, const char *path, const char *relative)
{
    if (*relative == '.' || strstr(relative, "/."))
        return;
    fingerprint_text(walk->print, relative);
    (file_size(path) > LARGEST_READ_BYTES ? fingerprint_file_status : fingerprint_file)(walk->print,
                                                                                        path);
}

static void visit(Walk *walk, const char *path, const char *relative)
{
    Survey *survey = walk->survey;
    if (g_regex_match(walk->ignored, relative, 0, NULL))
        return;
    add_to_fingerprint(walk, path, relative);
    const gboolean is_unit = g_regex_match(walk->unit, relative, 0, NULL);
    const gboolean is_header = g_regex_match(walk->header, relative, 0, NULL);
    if (!g_regex_match(walk->capture, relative, 0, NULL))
        inputs_add_found(is_unit     ? survey->units
                         : is_header ? survey->headers
                                     : survey->others,
                         path);
    if (is_unit)
        strings_add(walk->units, relative);
    g_autofree char *text = NULL;
    if (!survey->source.uses_dpdk && file_size(path) <= LARGEST_READ_BYTES &&
        (is_unit || is_header || g_str_has_suffix(path, ".in") ||
         g_str_has_suffix(path, ".build")) &&
        g_file_get_contents(path, &text, NULL, NULL))
        survey->source.uses_dpdk = g_regex_match(walk->dpdk, text, 0, NULL);
}

const Survey *source_survey(const Project *project)
{
    Survey *survey = KEPT(Survey, {.folder = project->folder}, kept(inputs_new()),
                          kept(inputs_new()), kept(inputs_new()));
    g_autoptr(Strings) units = strings_new();
    Walk walk = {survey,
                 fingerprint_new(),
                 units,
                 .ignored = pattern("(~|\\.(md|rst|log|sw[op])|(^|/)\\.(cache|idea|vscode)/.*)$"),
                 .capture = pattern("\\.(?i:pcap(ng)?)$"),
                 .unit = pattern("\\.(?i:c(c|pp|xx|\\+\\+)?)$"),
                 .header = pattern("\\.(?i:h(h|pp|xx|\\+\\+)?)$"),
                 .dpdk = pattern("include\\s*[<\"]([^>\"\\n]*/)?rte_\\w+\\.h|'libdpdk'")};
    const char *const *parts = project->sources->len ? strings_vector(project->sources) : WORDS("");
    for (; *parts; parts++) {
        g_autofree char *top = path_join(project->folder, *parts);
        g_autoptr(Strings) files = folder_walk(top);
        FOR_EACH(const char *, file, files)
            visit(&walk, file, file + strlen(project->folder) + 1);
    }
    inputs_add_list(survey->headers, "the list of source files", units);
    inputs_add_listed(survey->others, project->inputs);
    survey->source.fingerprint = kept_take(fingerprint_finish(walk.print));
    return survey;
}
