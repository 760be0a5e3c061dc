/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/extent.h"

#include "base/console.h"
#include "base/files.h"

#define WHOLE_MARK "pktpgo-whole"
#define BUILDING_HOT "build:hot"
#define BUILDING_THE_REST "build:rest"
#define BUILDING_SCOUT "build:scout"

/* In plain builds. These serve until one of the kind has been timed. */
#define SCOUT_COST 1.5
#define GUESSED_HOT_SHARE 0.15
#define SCOPED_COST 0.7

Extent extent_new(const Workspace *workspace, const Lineup *lineup, const Bundle *bundle)
{
    return (Extent){workspace, lineup, bundle, kept(g_hash_table_new(NULL, NULL)), kept_list()};
}

/* A guided one would need the copy sites first, which are recorded in the hot sources. */
const Variant *extent_scout(const Extent *extent, const Variant *variant)
{
    if (extent->bundle || extent->lineup->profiles->len == 0 ||
        !hot_is_sought(extent->workspace->project))
        return NULL;
    FOR_EACH(const char *, copy, extent->lineup->copies)
        if (g_strcmp0(copy, GUIDED_COPY) != 0)
            return variant_trainee(variant_with_copy(variant_baseline(variant), copy));
    return NULL;
}

const Strings *extent_hot(const Extent *extent, const Variant *variant)
{
    const BundledBuild *bundled =
        extent->bundle ? bundle_find(extent->bundle, variant, TRUE) : NULL;
    const Hot *hot = g_hash_table_lookup(extent->hot, variant_baseline(variant));
    if (!bundled || bundled->hot->len == 0)
        return hot ? hot->sources : NULL;
    Strings *sources = kept(strings_new());
    FOR_EACH(const char *, source, bundled->hot)
        strings_add(sources, source);
    return sources;
}

static const char *activity_of(const Extent *extent, const Variant *variant)
{
    return variant->source->shares_objects            ? BUILDING_HOT
           : variant_is_baseline(variant)             ? "build"
           : variant == extent_scout(extent, variant) ? BUILDING_SCOUT
           : variants_have(extent->whole, variant)    ? BUILDING_THE_REST
                                                      : BUILDING_HOT;
}

gboolean extent_apply(const Extent *extent, Build *build, GError **error)
{
    const Variant *variant = build->variant;
    const char *mark = kept_path(build->folder.path, WHOLE_MARK);
    if (variants_have(extent->whole, variant) && !file_write(mark, "", 0, error))
        return FALSE;
    const gboolean has_no_cold =
        variant_is_baseline(variant) || variant == extent_scout(extent, variant);
    build->hot = has_no_cold ? NULL : extent_hot(extent, variant);
    build->cold_copy = path_is_file(mark) ? variant->copy : extent->lineup->copies->pdata[0];
    build->activity = activity_of(extent, variant);
    return TRUE;
}

void extent_expect(const Extent *extent, const Variant *variant)
{
    const Variant *scout = extent_scout(extent, variant);
    const gboolean has_cold = scout || extent_hot(extent, variant);
    progress_expect_builds(activity_of(extent, variant), 1,
                           variant->source->shares_objects ? GUESSED_HOT_SHARE
                           : variant_is_baseline(variant)  ? 1
                           : variant == scout              ? SCOUT_COST
                           : has_cold                      ? GUESSED_HOT_SHARE
                                                           : SCOPED_COST);
}

void extent_expect_whole(const Extent *extent, guint builds)
{
    const Variant *first = extent->lineup->baselines->pdata[0];
    progress_revise(BUILDING_THE_REST, 0, 0);
    if (first->source->uses_dpdk && extent->lineup->copies->len > 1 && extent_scout(extent, first))
        progress_expect_builds(BUILDING_THE_REST, builds, 1);
}

void extent_note(const Extent *extent, const Variant *baseline, Hot hot)
{
    g_hash_table_insert(extent->hot, (void *)baseline, KEPT(Hot, hot.sources, hot.share));
    progress_expect_builds(BUILDING_HOT, 0, MAX(hot.share, GUESSED_HOT_SHARE));
    if (hot.sources)
        note("%s: %u source file%s ran, which %s %.0f%% of the code; the others are compiled once",
             variant_compiler_name(baseline), hot.sources->len, hot.sources->len == 1 ? "" : "s",
             hot.sources->len == 1 ? "is" : "are", 100 * hot.share);
}
