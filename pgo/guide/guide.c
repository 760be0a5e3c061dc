/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/guide.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "guide/header.h"
#include "sites/debug.h"

gboolean guide_write(const Guide *guide, const char *folder, GError **error)
{
    g_autofree char *header = guide_to_header(guide, NULL);
    g_autofree char *list = guide_to_list(guide);
    for (const char *const *name = WORDS("pktcpy.h", "pktcpy_expansions.h"); *name; name++)
        if (!file_copy(kept_path(installation_support(), "src/copy", *name),
                       kept_path(folder, *name), error))
            return FALSE;
    return file_write(kept_path(folder, GUIDE_HEADER), header, -1, error) &&
           file_write(kept_path(folder, GUIDE_SITES), list, -1, error);
}

static GPtrArray *open_programs(const char *build, const GPtrArray *files)
{
    GPtrArray *programs = g_ptr_array_new_with_free_func(debug_free);
    FOR_EACH(const char *, file, files) {
        Debug *debug = debug_open(kept_path(build, file), NULL);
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

Guards *guide_check(const Guide *guide, const char *id, const char *build, const GPtrArray *files)
{
    g_autoptr(GPtrArray) programs = open_programs(build, files);
    if (programs->len == 0) {
        warn("the guards of %s cannot be checked without debug information; build without -g0, and "
             "link without -s",
             id);
        return NULL;
    }
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(guint));
    g_free(guide_to_header(guide, lines));
    Strings *missing = kept(strings_new());
    guint planned = 0;
    FOR_EACH(const GuidedSite *, site, guide->sites) {
        if (site->tests->len == 0 && guided_site_has_routine(site) &&
            !has_code_from(programs, g_array_index(lines, guint, planned++)))
            strings_addf(missing, "%s:%u", site->file, site->line);
        FOR_EACH(const SizeTest *, test, site->tests)
            if (!has_code_from(programs, g_array_index(lines, guint, planned++)))
                strings_addf(missing, "%u%s bytes at %s:%u", test->low,
                             test->low == test->high ? "" : kept_printf(" to %u", test->high),
                             site->file, site->line);
    }
    if (missing->len > 0)
        warn("%s lacks the guided code for %s. Its copies are still right; if those calls were "
             "edited since training, train again. A call through a pointer cannot be guided",
             id, kept_take(strings_join(missing, ", ")));
    return KEPT(Guards, planned, planned - missing->len, missing);
}
