/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/guide.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "guide/design.h"
#include "guide/header.h"
#include "sites/debug.h"
#include "sites/record.h"
#include "sites/site.h"

static gboolean is_wanted(const Plan *plan)
{
    return g_ptr_array_find(plan->copies, copy_mode_find(GUIDED_COPY), NULL);
}

gboolean guide_write(const json_t *guide, const char *folder, GError **error)
{
    g_autofree char *text = guide_to_header(guide, NULL);
    g_autofree char *header = path_join(folder, GUIDE_HEADER);
    g_autofree char *library = path_join(installation_support(), "src/copy/pktcpy.h");
    g_autofree char *beside = path_join(folder, "pktcpy.h");
    return file_write(header, text, -1, error) && file_copy(library, beside, error);
}

gboolean guide_adopt(Plan *plan, json_t *guide, GError **error)
{
    if (!is_wanted(plan))
        return TRUE;
    json_decref(plan->guide);
    plan->guide = json_incref(guide);
    if (json_array_size(json_object_get(guide, "sites")) == 0)
        warn("the copy mode 'guided' is plain memcpy here: training met no call of rte_memcpy "
             "with variable sizes that inline code within --guide-budget would speed up");
    g_autofree char *folder = out_path(plan->out, GUIDE_IN_OUT);
    return folder_renew(folder, error) && guide_write(guide, folder, error);
}

gboolean guide_prepare(Plan *plan, GError **error)
{
    if (!is_wanted(plan))
        return TRUE;
    g_autoptr(json_t) sites = sites_record(plan, error);
    if (!sites)
        return fail_within(error, "the copy mode 'guided' needs the sizes of each copy site: ");
    g_autoptr(json_t) guide = guide_design(sites, (guint)plan->project->guide_budget);
    return guide_adopt(plan, guide, error);
}

static GPtrArray *open_programs(const Variant *variant)
{
    GPtrArray *programs = g_ptr_array_new_with_free_func(debug_free);
    JSON_FOR_EACH(program, json_object_get(variant->facts, "programs")) {
        g_autofree char *path = path_join(variant->folder, json_string_value(program));
        Debug *debug = debug_open(path, NULL);
        if (debug)
            g_ptr_array_add(programs, debug);
    }
    return programs;
}

/* A guard that was folded into the fallback leaves no instruction of its copy behind. */
static gboolean has_code_from(const GPtrArray *programs, guint line)
{
    FOR_EACH(Debug *, debug, programs) {
        g_autoptr(GArray) addresses =
            debug_find_lines(debug, GUIDE_IN_BUILD "/" GUIDE_HEADER, line, line);
        if (addresses->len > 0)
            return TRUE;
    }
    return FALSE;
}

void guide_check(const Plan *plan, Variant *variant)
{
    if (!variant_is_guided(variant) || !variant->facts)
        return;
    g_autoptr(GPtrArray) programs = open_programs(variant);
    if (programs->len == 0) {
        warn("the guards of %s cannot be checked without debug information; build without -g0, and "
             "link without -s",
             variant->id);
        return;
    }
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(guint));
    g_free(guide_to_header(plan->guide, lines));
    g_autoptr(Strings) missing = strings_new();
    guint planned = 0;
    JSON_FOR_EACH(site, json_object_get(plan->guide, "sites"))
        JSON_FOR_EACH(step, json_object_get(site, "steps")) {
            g_autofree char *place = site_place(site);
            g_autofree char *sizes = guide_step_sizes(step);
            if (!has_code_from(programs, g_array_index(lines, guint, planned++)))
                strings_addf(missing, "%s at %s", sizes, place);
        }
    json_object_set_new(variant->facts, "guards",
                        json_pack("{si si so}", "planned", (int)planned, "found",
                                  (int)(planned - missing->len), "missing",
                                  strings_to_json(missing)));
    g_autofree char *list = strings_join(missing, ", ");
    if (missing->len > 0)
        warn("%s lacks the guided code for %s. Its copies are still right; if those calls have "
             "moved since training, train again. A call through a pointer cannot be guided",
             variant->id, list);
}
