/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/layout.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "base/kept.h"
#include "base/process.h"
#include "builder/linked.h"
#include "stages/padding.h"

#include <string.h>

enum {
    MOST_RELINKED = 8,
    MOST_PADDED_INPUTS = 24
};

static gboolean is_named(const char *file, const Workload *workload)
{
    g_autofree char *name = g_path_get_basename(file);
    FOR_EACH(const Entry *, parameter, workload->parameters->entries)
        if (strstr(parameter->value, name))
            return TRUE;
    return strstr(workload->serve ? workload->serve : workload->bench, name) != NULL;
}

/* The programs that the commands name and, in a small project, every library; or every program
 * too, if the commands name none because they are scripts. */
static void choose_relinked(Layout *layout, const GPtrArray *workloads)
{
    const GPtrArray *files = layout->build->facts->programs;
    FOR_EACH(const char *, file, files)
        FOR_EACH(const Workload *, workload, workloads)
            if (is_named(file, workload))
                strings_add_new(layout->relinked, file);
    const gboolean any_named = layout->relinked->len > 0;
    FOR_EACH(const char *, file, files)
        if (files->len <= MOST_RELINKED &&
            (!any_named || linked_is_library(layout->build->folder.path, file)))
            strings_add_new(layout->relinked, file);
}

static gboolean leads_to_relinked(const Layout *layout, const char *relative)
{
    FOR_EACH(const char *, file, layout->relinked)
        if (g_str_has_prefix(file, relative) && file[strlen(relative)] == '/')
            return TRUE;
    return FALSE;
}

/* Everything else is a link to the build. A link there, such as libx.so, is copied as it is, so
 * that it leads to the library here. */
static gboolean mirror(const Layout *layout, const char *relative, GError **error)
{
    g_autofree char *folder = path_join(layout->build->folder.path, relative);
    g_autoptr(Strings) names = folder_list(folder);
    FOR_EACH(const char *, name, names) {
        g_autofree char *child = path_join(relative, name);
        g_autofree char *original = path_join(folder, name);
        g_autofree char *stand_in = path_join(layout->folder, child);
        g_autofree char *target = g_file_read_link(original, NULL);
        if (strings_contain(layout->relinked, child))
            continue;
        if (leads_to_relinked(layout, child)
                ? !mirror(layout, child, error)
                : !file_link(target && !strchr(target, '/') ? target : original, stand_in, error))
            return FALSE;
    }
    return TRUE;
}

static void keep_as_built(Layout *layout)
{
    layout->folder = layout->build->folder.path;
    g_ptr_array_set_size(layout->relinked, 0);
}

static gboolean give_up_varying(Layout *layout, const GError *cause, GError **error)
{
    if (!interrupt_check(error))
        return FALSE;
    warn("the code layout of %s could not be varied, so its intervals leave out the luck of the "
         "link: %s",
         layout->build->variant->id, cause->message);
    keep_as_built(layout);
    return TRUE;
}

Layout *layout_new(const Build *build, const char *name, const GPtrArray *workloads, GError **error)
{
    const char *label = kept_printf("%s-%s", build->variant->id, name);
    Layout *layout = g_new(Layout, 1);
    *layout = (Layout){.build = build,
                       .folder = kept_take(out_path(build->folder.out, "work/layouts/%s", label)),
                       .log = kept_take(out_new_log(build->folder.out, "layout", label)),
                       .relinked = strings_new()};
    /* BOLT places the code itself, so there is only the one layout, which is the one delivered. */
    if (build->folder.project->vary_layout && !build->variant->steps[STEP_BOLT])
        choose_relinked(layout, workloads);
    g_autoptr(GError) cause = NULL;
    if (layout->relinked->len == 0)
        keep_as_built(layout);
    else if ((!folder_renew(layout->folder, &cause) || !mirror(layout, "", &cause) ||
              !padding_prepare(build->folder.out, build->variant->compiler, layout->log, &cause)) &&
             !give_up_varying(layout, cause, error))
        g_clear_pointer(&layout, layout_free);
    return layout;
}

void layout_free(void *data)
{
    Layout *layout = data;
    if (layout->relinked->len > 0)
        folder_remove(layout->folder, NULL);
    g_ptr_array_unref(layout->relinked);

    g_free(layout);
}

static gboolean is_link_input(const char *word)
{
    return *word != '-' && (g_str_has_suffix(word, ".o") || g_str_has_suffix(word, ".a"));
}

static gboolean relink(const Layout *layout, const char *file, GRand *random, GError **error)
{
    g_autoptr(Strings) recorded = linked_command(layout->build->folder.path, file);
    g_autoptr(Strings) command = strings_new();
    guint padded = 0;
    const char *previous = "";
    FOR_EACH(const char *, word, recorded) {
        if (is_link_input(word) && !g_str_equal(previous, "-Xlinker") &&
            padded++ < MOST_PADDED_INPUTS)
            padding_add(layout->build->folder.out, layout->build->variant->compiler, random,
                        command);
        g_ptr_array_add(command, g_str_equal(previous, "-o") ? path_join(layout->folder, file)
                                                             : g_strdup(word));
        previous = word;
    }
    const ProcessSpec spec = {
        .argv = strings_vector(command), .log = layout->log, .folder = layout->build->folder.path};
    return folder_remove(layout->log, error) && process_run(&spec, error);
}

static gboolean shuffle(void *item, const void *unused G_GNUC_UNUSED, GError **error)
{
    Layout *layout = item;
    g_autoptr(GRand) random = g_rand_new_with_seed(layout->seed);
    g_autoptr(GError) cause = NULL;
    FOR_EACH(const char *, file, layout->relinked)
        if (!relink(layout, file, random, &cause))
            return give_up_varying(layout, cause, error);
    return TRUE;
}

gboolean layouts_shuffle(const GPtrArray *layouts, GRand *random, GError **error)
{
    FOR_EACH(Layout *, layout, layouts)
        layout->seed = g_rand_int(random);
    return jobs_run(layouts, shuffle, NULL, error);
}
