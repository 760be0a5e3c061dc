/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/guide.h"

const Fallback FALLBACKS[] = {
    {COMPILERS_OWN, "the compiler's own code", "__builtin_memcpy(dst, src, n)", "", 0},
    {"short-first", "size classes, short first", "pktcpy_short_first(dst, src, n, PKTCPY_WIDTH)",
     "", 550},
    {"pktcpy", "size classes", "pktcpy(dst, src, n)", "", 700},
    {"outlined", "size classes, out of line", "guided_unseen(dst, src, n)", "", 0},
    {"libc", "libc", "pktcpy_libc(dst, src, n)", "", 0},
    {"string", "rep movsb", "pktcpy_string(dst, src, n)", "__x86_64__", 0},
    {"classes-32", "size classes of 32-byte moves", "pktcpy_classes(dst, src, n, 32)",
     "__AVX512VBMI2__", 700},
    {"lines-16", "a loop of 16-byte moves", "pktcpy_lines(dst, src, n, 16)", "", 350},
    {"lines-32", "a loop of 32-byte moves", "pktcpy_lines(dst, src, n, 32)", "__AVX2__", 300},
    {"lines-64", "a loop of 64-byte moves", "pktcpy_lines(dst, src, n, 64)", "__AVX512F__", 300},
    {"lines-back", "a backward loop", "pktcpy_lines_back(dst, src, n, PKTCPY_WIDTH)", "", 350},
    {"masked", "64-byte moves and a masked one", "pktcpy_masked(dst, src, n)", "__AVX512BW__", 120},
    {0}};

SCHEMA(SIZE_TEST_SCHEMA, SizeTest, MEMBER(low), MEMBER(high), MEMBER(permille),
       MEMBER(unrolled, OPTIONAL));
SCHEMA(LEAD_SCHEMA, Lead, MEMBER(ratio), MEMBER(low), MEMBER(high));
SCHEMA(TRIED_SCHEMA, NamedFigure, MEMBER_AS("expansion", name, NULL),
       MEMBER_AS("nanoseconds", figure, NULL));
SCHEMA(GUIDED_SITE_SCHEMA, GuidedSite, MEMBER(file), MEMBER(match, OPTIONAL), MEMBER(line),
       MEMBER(last_line), MEMBER(function), MEMBER_AS("steps", tests, &SIZE_TEST_SCHEMA),
       MEMBER(fallback), MEMBER(text, OPTIONAL), MEMBER(heading, OPTIONAL), MEMBER(twins, OPTIONAL),
       MEMBER(units, OPTIONAL), MEMBER(chosen, OPTIONAL), MEMBER(second, OPTIONAL),
       MEMBER(decided_by, OPTIONAL), NESTED(lead, LEAD_SCHEMA),
       NESTED(tried, TRIED_SCHEMA, OPTIONAL));
SCHEMA(GUIDE_SCHEMA, Guide, MEMBER(format), MEMBER(compiler, OPTIONAL), MEMBER(bytes),
       NESTED(sites, GUIDED_SITE_SCHEMA, IF_SET), NESTED(in_program, LEAD_SCHEMA));

const Fallback *fallback_named(const char *name)
{
    for (const Fallback *fallback = FALLBACKS; fallback->name; fallback++)
        if (g_str_equal(fallback->name, name))
            return fallback;
    return NULL;
}

gboolean guided_site_has_routine(const GuidedSite *site)
{
    return site->tests->len > 0 || !g_str_equal(site->fallback, COMPILERS_OWN);
}

static gboolean is_sound(const GuidedSite *site)
{
    FOR_EACH(const SizeTest *, test, site->tests)
        if (test->low < 1 || test->high < test->low || test->high > LARGEST_INLINE_SIZE ||
            test->permille > 1000)
            return FALSE;
    return site->tests->len <= MOST_TESTS && site->line >= 1 && site->line <= site->last_line &&
           site->last_line <= G_MAXINT && fallback_named(site->fallback);
}

gboolean guide_validate(const Guide *guide, GError **error)
{
    if (!guide || !guide->sites)
        return fail(error, "it has no guide for the copy mode 'guided'");
    if (guide->format < 1 || guide->format > GUIDE_FORMAT)
        return fail(error,
                    "its guide has format %u, and this pktpgo reads up to %d; upgrade pktpgo",
                    guide->format, GUIDE_FORMAT);
    FOR_EACH(const GuidedSite *, site, guide->sites)
        if (!is_sound(site))
            return fail(error, "site %u of its guide is damaged", site_index + 1);
    return TRUE;
}
