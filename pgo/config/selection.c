/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/selection.h"

#include "base/files.h"
#include "base/installation.h"
#include "config/hybrid.h"

#include <stdio.h>

static const char *name_of(const Section *section)
{
    return section->name ? section->name : section->type;
}

static Section *copy_section(const Section *from)
{
    Section *copy = section_new("workload", name_of(from), from->place);
    section_set_all(copy, from);
    return copy;
}

/* Anything else given to --workload is a capture or a histogram. */
static gboolean is_workload_file(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    char start[8192] = "";
    FILE *file = fopen(path, "rbe");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return g_str_has_suffix(lower, WORKLOAD_SUFFIX) ||
           g_regex_match_simple("\\[\\s*workload\\b", start, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Section *replay_traffic(const Catalogue *catalogue, const char *path, GError **error)
{
    if (!catalogue->traffic_kind) {
        (void)fail_usage(
            error,
            "%s has no [workload] section, and only your program can replay a capture or a "
            "histogram. Name the file in its --train command; or write 'traffic = FILE' in a "
            "workload, whose commands then get the sizes as {sizes}",
            path);
        return NULL;
    }
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *stem = path_stem(path);
    g_autofree char *name = plain_name_from(g_str_equal(stem, MIX_PROFILE) ? file : stem);
    Section *section = section_new("workload", name, path);
    char *place = (char *)path_shown(path), *folder = (char *)catalogue->folder;
    section_set(section, &(Entry){(char *)"kind", (char *)catalogue->traffic_kind, place, folder,
                                  FROM_FILE});
    section_set(section, &(Entry){(char *)"traffic", (char *)path, place, folder, FROM_FILE});
    return section;
}

static Section *find_by_name(const Catalogue *catalogue, const char *name, GError **error)
{
    g_autoptr(Strings) known = strings_new();
    FOR_EACH(const Section *, section, catalogue->sections) {
        if (g_ascii_strcasecmp(name_of(section), name) == 0)
            return copy_section(section);
        strings_add(known, name_of(section));
    }
    g_autoptr(Strings) files = folder_list(catalogue->folder);
    FOR_EACH(const char *, file, files) {
        g_autofree char *stem = text_match(file, "^(.+)\\" WORKLOAD_SUFFIX "$");
        g_autofree char *path = path_join(catalogue->folder, file);
        if (stem && g_ascii_strcasecmp(stem, name) == 0)
            return workload_read_file(path, error);
        if (stem)
            strings_add(known, stem);
    }
    if (strpbrk(name, "./")) {
        (void)fail_usage(error, "there is no file %s, and no workload of that name; check its path",
                         name);
        return NULL;
    }
    g_autofree char *list = strings_join(known, ", ");
    (void)fail_usage(error, "unknown workload '%s', and there is no such file; %s%s", name,
                     *list ? "the workloads are: " : "this project names none", list);
    return NULL;
}

static gboolean add_chosen(const Catalogue *catalogue, const char *choice, const char *folder,
                           GPtrArray *chosen, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(choice, folder);
    const gboolean may_be_named = is_plain_name(choice) || !path_is_file(path);
    g_autoptr(GError) unknown = NULL;
    Section *section = may_be_named ? find_by_name(catalogue, choice, &unknown) : NULL;
    if (unknown && (!g_error_matches(unknown, PGO_ERROR, ERROR_USAGE) || !path_is_file(path)))
        g_propagate_error(error, g_steal_pointer(&unknown));
    else if (!section)
        section = is_workload_file(path) ? workload_read_file(path, error)
                                         : replay_traffic(catalogue, path, error);
    if (section)
        g_ptr_array_add(chosen, section);
    return section != NULL;
}

static gboolean choose_defined(const Catalogue *catalogue, const Request *request,
                               GPtrArray *chosen, GError **error)
{
    FOR_EACH(const Entry *, entry, request->chosen->entries) {
        g_autofree char *path = g_canonicalize_filename(entry->value, entry->folder);
        g_autoptr(Strings) choices = strings_new();
        strings_add_split(choices, entry->value, path_is_file(path) ? "" : ",");
        FOR_EACH(const char *, choice, choices)
            if (!add_chosen(catalogue, choice, entry->folder, chosen, error))
                return FALSE;
    }
    const gboolean by_default = chosen->len == 0 && request->training->entries->len == 0;
    FOR_EACH(const char *, name, catalogue->listed)
        if (by_default && !add_chosen(catalogue, name, catalogue->folder, chosen, error))
            return FALSE;
    FOR_EACH(const Section *, section, catalogue->sections) {
        const gboolean is_benchmark = g_str_equal(section->type, "benchmark");
        if (is_benchmark ? !section_find(request->benchmark, "bench")
                         : by_default && catalogue->listed->len == 0)
            g_ptr_array_add(chosen, copy_section(section));
    }
    return TRUE;
}

/* One --train and a --bench make one workload; otherwise each makes its own. */
static void choose_given(const Request *request, GPtrArray *chosen)
{
    const guint trainings = request->training->entries->len;
    Section *last = NULL;
    FOR_EACH(const Entry *, entry, request->training->entries) {
        g_autofree char *numbered = g_strdup_printf("train-%u", entry_index + 1);
        last = section_new("workload", trainings == 1 ? "train" : numbered, entry->place);
        last->origin = FROM_COMMAND_LINE;
        section_set(last, &(Entry){(char *)"train", entry->value, entry->place, entry->folder,
                                   entry->origin});
        const Entry *weight = section_find(request->weights, entry->key);
        if (weight)
            section_set(last, &(Entry){(char *)"weight", weight->value, weight->place,
                                       weight->folder, weight->origin});
        g_ptr_array_add(chosen, last);
    }
    if (section_find(request->benchmark, "bench") && trainings != 1) {
        last = section_new("workload", "benchmark", "--bench");
        last->origin = FROM_COMMAND_LINE;
        g_ptr_array_add(chosen, last);
    }
    if (last && section_find(request->benchmark, "bench"))
        section_set_all(last, request->benchmark);
}

static gboolean add_workload(GPtrArray *workloads, const Section *section,
                             const Strings *kind_folders, GError **error)
{
    g_autoptr(Workload) workload = workload_new(section, kind_folders, error);
    if (!workload)
        return FALSE;
    FOR_EACH(const Workload *, other, workloads)
        if (g_str_equal(other->name, workload->name))
            return g_str_equal(other->entries->place, section->place) ||
                   fail_usage(error, "%s and %s are both named '%s'; rename one",
                              other->entries->place, section->place, other->name);
    g_ptr_array_add(workloads, g_steal_pointer(&workload));
    return TRUE;
}

gboolean select_workloads(const Catalogue *catalogue, const Request *request, GPtrArray *workloads,
                          GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new_with_free_func(section_free);
    if (!choose_defined(catalogue, request, chosen, error))
        return FALSE;
    choose_given(request, chosen);

    g_autoptr(Strings) kind_folders = strings_new();
    strings_add(kind_folders, catalogue->folder);
    g_ptr_array_add(kind_folders, path_join(installation_support(), "workloads"));
    gboolean has_bench = FALSE;
    FOR_EACH(Section *, section, chosen) {
        section_set_all(section, request->workload);
        has_bench |= section_find(section, "bench") != NULL;
        if (section_find(section, "bench") && !section_find(request->benchmark, "bench"))
            section_set_all(section, request->benchmark);
        if (!add_workload(workloads, section, kind_folders, error))
            return FALSE;
    }
    if (!hybrid_split(workloads, kind_folders, error))
        return FALSE;
    return has_bench || !section_find(request->benchmark, "metric") ||
           fail_usage(error, "--metric reads the output of a benchmark; give one with --bench");
}
