/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/guide.h"

SCHEMA(SIZE_TEST_SCHEMA, SizeTest, MEMBER(low), MEMBER(high), MEMBER(permille),
       MEMBER(unrolled, OPTIONAL));
SCHEMA(GUIDED_SITE_SCHEMA, GuidedSite, MEMBER(file), MEMBER(match), MEMBER(line), MEMBER(last_line),
       MEMBER(function), MEMBER_AS("steps", tests, &SIZE_TEST_SCHEMA), MEMBER(fallback));
SCHEMA(GUIDE_SCHEMA, Guide, MEMBER(format), MEMBER(bytes),
       NESTED(sites, GUIDED_SITE_SCHEMA, IF_SET));

static gboolean is_sound(const GuidedSite *site)
{
    FOR_EACH(const SizeTest *, test, site->tests)
        if (test->low < 1 || test->high < test->low || test->high > LARGEST_INLINE_SIZE ||
            test->permille > 1000)
            return FALSE;
    return site->tests->len <= MOST_TESTS && site->line >= 1 && site->line <= site->last_line &&
           site->last_line <= G_MAXINT && g_strv_contains(WORDS("pktcpy", "libc"), site->fallback);
}

gboolean guide_validate(const Guide *guide, GError **error)
{
    if (!guide || !guide->sites)
        return fail(error, "it has no guide for the copy mode 'guided'");
    if (guide->format != GUIDE_FORMAT)
        return fail(error, "its guide has format %u, and this pktpgo reads %d; upgrade pktpgo",
                    guide->format, GUIDE_FORMAT);
    FOR_EACH(const GuidedSite *, site, guide->sites)
        if (!is_sound(site))
            return fail(error, "site %u of its guide is damaged", site_index + 1);
    return TRUE;
}
