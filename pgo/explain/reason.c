/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/reason.h"

#include "toolchain/family.h"

#define TRY_GUIDED "Try --copy guided, which writes a fast path from the exact sizes."

enum {
    LARGEST_INLINE = 256 /* neither compiler copies more by plain moves */
};

typedef struct {
    const Site *site;
    const Variant *variant;
    const Shape *shape;
    const Histogram *sizes; /* as the variant's profile saw them */
    Emitted *emitted;
    gboolean build_is_fortified;
} Case;

G_GNUC_PRINTF(3, 4) static void say(const Case *of, const char *advice, const char *format, ...)
{
    of->emitted->reason = kept_take(FORMATTED(format));
    of->emitted->advice = advice;
}

static double share_of(const Histogram *sizes, guint64 size)
{
    return (double)histogram_count(sizes, size) / MAX(histogram_total(sizes), 1);
}

static void explain_routine(const Case *of, const char *routine)
{
    const gboolean could_widen = of->shape->width == 16 &&
                                 histogram_fullest(of->sizes).value >= 64 &&
                                 g_str_has_prefix(of->variant->compiler->target, "x86_64");
    const char *advice =
        could_widen ? "If the target has AVX2, wider moves may pay: compare --march x86-64-v3."
                    : "";
    if (g_str_equal(routine, "dispatch"))
        say(of, "Compare --copy pktcpy, which is the same code without the call.",
            "The routine is chosen at start-up, so nothing can be inlined.");
    else if (g_str_equal(routine, "guided"))
        say(of, "", "pktpgo wrote this code from the site's recorded sizes.");
    else if (of->shape->kinds & KIND_HELPER)
        say(of, "Mark it always_inline.", "The compiler emitted %s out of line.",
            of->shape->helper);
    else if (of->site->constant)
        say(of, advice, "The size is a constant, so only that branch of %s is left.", routine);
    else
        say(of, advice, "%s tests the size at run time; a profile mostly reorders those tests.",
            routine);
}

static void explain_constant(const Case *of)
{
    const guint64 size = histogram_fullest(of->sizes).value;
    if (!(of->shape->kinds & (KIND_LIBC | KIND_FORTIFIED | KIND_REP_MOVS)))
        say(of, "", "The size is a constant, so no profile is needed.");
    else if (size > LARGEST_INLINE)
        say(of, "",
            "The size is a constant, but %" G_GUINT64_FORMAT
            " bytes are too many for inline moves.",
            size);
    else
        say(of, "Use pktcpy here, whose fixed blocks stay inline.",
            "The size is a constant, but the compiler took the copy for cold or too long, or "
            "merged it with another.");
}

static void explain_guard(const Case *of)
{
    const guint size = *(guint *)of->shape->guards->pdata[0], kinds = of->shape->kinds;
    const char *calls =
        g_strcmp0(of->variant->profile, MIX_PROFILE) == 0 ? "mix's weighted" : "profiled";
    const char *inlined =
        kept_printf("%u bytes had %.0f%% of the %s calls, so they are copied inline; other sizes",
                    size, 100 * share_of(of->sizes, size), calls);
    if (!(kinds & (KINDS_OF_MOVE | KIND_REP_MOVS)))
        say(of, TRY_GUIDED, "The compiler tests for %u bytes, but calls libc either way.", size);
    else if (kinds & KIND_LIBC)
        say(of, "", "%s call libc.", inlined);
    else
        say(of, of->variant->compiler->family->fallback_advice, "%s get %s.", inlined,
            kinds & KIND_REP_MOVS ? "rep movs" : "inline code too");
}

static void explain_unguarded(const Case *of)
{
    const Bucket top = histogram_fullest(of->sizes);
    const double share = share_of(of->sizes, top.value);
    const Family *family = of->variant->compiler->family;
    const gboolean calls = (of->shape->kinds & KIND_LIBC) != 0;
    g_autofree char *why = family->why_unguarded(top.value, share, (double)top.count);
    const char *rest =
        calls ? "" : " It expands the copy in place by the mean size and its tuning.";
    const char *advice = !calls                       ? family->fallback_advice
                         : top.value > LARGEST_INLINE ? ""
                                                      : TRY_GUIDED;
    if (why)
        say(of, advice, "%s%s", why, rest);
    else
        say(of, advice,
            "pktpgo cannot tell why there is no guard on %" G_GUINT64_FORMAT
            " bytes, which had %.0f%% of the calls.",
            top.value, 100 * share);
}

static void explain_fortified(const Case *of)
{
    of->emitted->fortified = TRUE;
    say(of, "Give --drop-fortify, if the hardening can go.",
        "The build is fortified, which hides the size from the profile.");
}

static void explain_memcpy(const Case *of)
{
    const Variant *variant = of->variant;
    const guint kinds = of->shape->kinds;
    const gboolean is_fortified =
        kinds & KIND_FORTIFIED || (variant->profile && of->build_is_fortified);
    if (of->site->constant)
        explain_constant(of);
    else if (!variant->profile && !(kinds & (KIND_LIBC | KIND_FORTIFIED)))
        say(of, "",
            "Even without a profile, a bound on the size or the tuning made the compiler expand it "
            "in place.");
    else if (profile_misses(of->site, variant))
        say(of, "Train on a workload that runs this copy.", "The profile never reached this copy.");
    else if (variant->profile && of->shape->guards->len > 0)
        explain_guard(of);
    else if (is_fortified)
        explain_fortified(of);
    else if (!variant->profile)
        say(of, "", "Without a profile the size is unknown, so libc gets the copy.");
    else
        explain_unguarded(of);
}

const char *routine_of(const Site *site, const Variant *variant)
{
    const char *written = site->routine, *copy = variant->copy;
    if (!g_str_equal(written, "rte_memcpy") || !copy || g_str_equal(copy, BASELINE_COPY))
        return written;
    return g_str_equal(copy, "cc") ? "memcpy" : copy;
}

gboolean profile_misses(const Site *site, const Variant *variant)
{
    return variant->profile && !g_str_equal(variant->profile, MIX_PROFILE) &&
           !fact_named(site->workloads, variant->profile);
}

void reason_add(const Site *site, const Build *build, const Shape *shape, Emitted *emitted)
{
    const Variant *variant = build->variant;
    const Case of = {
        site, variant, shape, site_sizes(site, variant->profile), emitted, build->fortified > 0};
    const char *routine = routine_of(site, variant);
    if (!shape->kinds)
        say(&of, "",
            "No instruction that copies is marked as coming from this line: the compiler removed "
            "the copy, or merged it with other code.");
    else if (g_str_equal(routine, "memcpy"))
        explain_memcpy(&of);
    else
        explain_routine(&of, routine);
}
