/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/proof.h"

#include "base/console.h"
#include "base/files.h"
#include "build/linked.h"
#include "toolchain/family.h"

enum {
    STALE_NAMES_KEPT = 100,
    STALE_NAMES_SHOWN = 20
};

static json_t *still_instrumented(const Variant *variant)
{
    json_t *names = json_array();
    g_autoptr(Strings) files = linked_files(variant->folder);
    FOR_EACH(const char *, file, files) {
        g_autofree char *path = path_join(variant->folder, file);
        if (linked_has_name(path, variant->compiler->family->instrumentation_symbol))
            json_array_append_new(names, json_from_text(file));
    }
    return names;
}

json_t *proof_gather(const Variant *variant, const char *build_output, GError **error)
{
    g_autofree char *profile = variant_profile_folder(variant);
    g_autoptr(GPtrArray) functions = variant->compiler->family->read(
        variant->compiler, profile, variant->folder, build_output, error);
    if (!functions)
        return NULL;
    trained_sort(functions);
    json_t *stale = json_array();
    double all = 0, matched = 0;
    int stale_count = 0;
    FOR_EACH(const Trained *, function, functions) {
        all += function->counts;
        matched += function->applied ? function->counts : 0;
        if (!function->applied && function->counts > 0 && stale_count++ < STALE_NAMES_KEPT)
            json_array_append_new(stale, json_from_text(function->name));
    }
    return json_pack("{sf si si so so}", "matched", all > 0 ? matched / all : 0, "functions",
                     (int)functions->len, "stale_functions", stale_count, "stale", stale,
                     "instrumented", still_instrumented(variant));
}

static char *list_stale(const json_t *proof)
{
    g_autoptr(Strings) names = strings_from_json(json_object_get(proof, "stale"));
    const guint count = (guint)json_figure(proof, "stale_functions");
    if (count > STALE_NAMES_SHOWN) {
        g_ptr_array_set_size(names, STALE_NAMES_SHOWN);
        strings_addf(names, "and %u more", count - STALE_NAMES_SHOWN);
    }
    return strings_join(names, ", ");
}

gboolean proof_judge(const Plan *plan, const Variant *variant, const json_t *proof, GError **error)
{
    const char *instrumented =
        json_string_value(json_array_get(json_object_get(proof, "instrumented"), 0));
    if (instrumented)
        return fail(error,
                    "%s of %s is still instrumented; take --coverage and -fprofile flags out of "
                    "the project's options",
                    instrumented, variant->id);
    const double stale = 100 * (1 - json_figure(proof, "matched"));
    g_autofree char *names = list_stale(proof);
    if (stale > plan->project->max_stale || json_figure(proof, "matched") == 0)
        return fail(error,
                    "the profile is stale for %s: %.1f%% of its counts do not fit the source, and "
                    "the limit is %g%%. Train again, or raise --max-stale. Stale functions: %s",
                    variant->id, stale, plan->project->max_stale, names);
    if (*names)
        warn("%.1f%% of the profile is stale for %s, in: %s", stale, variant->id, names);
    return TRUE;
}
