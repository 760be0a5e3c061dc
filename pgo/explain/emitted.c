/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/emitted.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "explain/shape.h"
#include "stages/workspace.h"
#include "toolchain/family.h"

enum {
    SITES_WITH_ASSEMBLY = 4,
    MOST_ASSEMBLY_LINES = 48
};

#define TRY_GUIDED "Try --copy guided, which measures other expansions for this call."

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
        say(of, "", "pktpgo chose this code for the site's recorded calls.");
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

/* Whether the variant has a profile whose training never ran the site. */
static gboolean profile_misses(const Site *site, const Variant *variant)
{
    return variant->profile && !g_str_equal(variant->profile, MIX_PROFILE) &&
           !fact_named(site->workloads, variant->profile);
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

/* What a site calls in a build. But for a guide, its copy mode replaces rte_memcpy only. */
static const char *routine_of(const Site *site, const Build *build)
{
    const char *written = site->routine, *copy = build->variant->copy;
    for (guint i = 0; build->guide && i < build->guide->sites->len; i++) {
        const GuidedSite *guided = build->guide->sites->pdata[i];
        if (guided->line == site->line && g_str_equal(guided->file, site->file) &&
            guided_site_has_routine(guided))
            return GUIDED_COPY;
    }
    if (!g_str_equal(written, "rte_memcpy") || !copy || g_str_equal(copy, BASELINE_COPY))
        return written;
    return build->guide || g_str_equal(copy, "cc") ? "memcpy" : copy;
}

/* Why a copy became the code that it did, and the advice, which is "" if there is nothing to do. */
static void reason_add(const Site *site, const Build *build, const Shape *shape, Emitted *emitted)
{
    const Variant *variant = build->variant;
    const Case of = {
        site, variant, shape, site_sizes(site, variant->profile), emitted, build->fortified > 0};
    const char *routine = routine_of(site, build);
    if (!shape->kinds)
        say(&of, "",
            "No instruction that copies is marked as coming from this line: the compiler removed "
            "the copy, or merged it with other code.");
    else if (g_str_equal(routine, "memcpy"))
        explain_memcpy(&of);
    else
        explain_routine(&of, routine);
}

typedef struct {
    const char *source;
    const GPtrArray *sites;
    const Strings *programs;
} Task;

/* The work on one variant. The jobs share nothing that they write to. */
typedef struct {
    const Build *build;
    Emitted **emitted;    /* for each site; NULL until it is read */
    GPtrArray *functions; /* of HotFunctions */
} Reading;

typedef struct {
    const char *program;
    Strings *names;
} HotFunctions;

void hot_functions_add(GPtrArray *hot, const char *program, const char *name)
{
    HotFunctions *functions = fact_for(hot, program, sizeof *functions);
    if (!functions->names)
        functions->names = kept(strings_new());
    strings_add_new(functions->names, name);
}

static void add_code_sizes(const Build *build, const HotFunctions *functions, GPtrArray *rows)
{
    g_autofree char *path = g_canonicalize_filename(functions->program, build->folder.path);
    g_autoptr(Image) image = image_open(path, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; image && i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        if (!strings_contain(functions->names, symbol->function))
            continue;
        CodeSize *row = g_hash_table_lookup(by_name, symbol->function);
        if (!row) {
            row = KEPT(CodeSize, .variant = build->variant->id, .program = functions->program,
                       .function = symbol->function);
            g_hash_table_insert(by_name, (void *)row->function, row);
            g_ptr_array_add(rows, row);
        }
        *(symbol->is_cold ? &row->cold : &row->hot) += symbol->size;
    }
}

GPtrArray *hot_functions_measure(const GPtrArray *builds, const GPtrArray *hot)
{
    GPtrArray *rows = kept_list();
    FOR_EACH(const Build *, build, builds)
        FOR_EACH(const HotFunctions *, functions, hot)
            add_code_sizes(build, functions, rows);
    return rows;
}

static const char *program_of(const Site *site)
{
    return site->programs->len ? site->programs->pdata[0] : "";
}

/* Each inlined copy has a profile of its own, so the one that the profile saw most is shown. */
static const Caller *hottest_caller(const Site *site, const char *profile)
{
    const Caller *best = NULL;
    guint64 most = 0;
    FOR_EACH(const Caller *, caller, site->callers) {
        const WorkloadCalls *seen = fact_named(caller->workloads, profile);
        if (!best || (seen && seen->calls > most)) {
            best = caller;
            most = seen ? seen->calls : 0;
        }
    }
    return best;
}

static void note_functions(const Image *image, const Code *code, const Site *site, GPtrArray *hot)
{
    FOR_EACH(const Caller *, caller, site->callers) {
        const Excerpt *excerpt = excerpt_new(code, site, caller);
        for (guint i = 0; i < code->len; i++)
            if (excerpt->own[i])
                hot_functions_add(hot, program_of(site),
                                  image_symbol_at(image, code_at(code, i)->address)->function);
    }
}

static gboolean is_declared_inline(const char *source, const Site *site)
{
    g_autofree char *path = g_canonicalize_filename(site->file, source);
    g_autofree char *text = file_text_from(path, 0);
    g_autofree char *name = g_regex_escape_string(site->function, -1);
    const char *pattern =
        kept_printf("(?i:(?<!no|no_|never_)inline)\\b[\\w\\s*]*\\b%s\\s*\\(", name);
    return *name && g_regex_match_simple(pattern, text, 0, 0);
}

static void note_out_of_line(const Task *task, const Excerpt *excerpt, const Site *site,
                             const Shape *shape, Emitted *emitted)
{
    const char *helper = shape->helper;
    if (!helper && shape->kinds && !excerpt->is_inlined && is_declared_inline(task->source, site))
        helper = site->function;
    /* These are meant to be called. A profile turns pktcpy_dispatch's pointer into such a call. */
    if (helper && !g_regex_match_simple("pktcpy_(16|32|64)$|guided_unseen", helper, G_REGEX_RAW, 0))
        emitted->out_of_line = kept_text(helper);
}

static Emitted *describe(const Task *task, const Build *build, const Code *code, size_t index)
{
    const Variant *variant = build->variant;
    const Site *site = task->sites->pdata[index];
    Excerpt *excerpt = excerpt_new(code, site, hottest_caller(site, variant->profile));
    if (excerpt->count == 0)
        excerpt = excerpt_new(code, site, NULL);
    /* The tests within a hand-written routine are no guards. */
    const gboolean may_be_guarded =
        !site->constant && g_strv_contains(WORDS("memcpy", GUIDED_COPY), routine_of(site, build));
    const Shape shape = shape_of(excerpt, may_be_guarded ? site->sizes : NULL);
    Emitted *emitted = shape_describe(&shape);
    emitted->name = kept_text(variant->id);
    emitted->instructions = excerpt->count;
    reason_add(site, build, &shape, emitted);
    if (!profile_misses(site, variant))
        note_out_of_line(task, excerpt, site, &shape, emitted);
    if (index < SITES_WITH_ASSEMBLY)
        emitted->assembly = excerpt_listing(excerpt, MOST_ASSEMBLY_LINES);
    return emitted;
}

static gboolean read_program(const Task *task, Reading *reading, const char *program,
                             GError **error)
{
    const Build *build = reading->build;
    g_autofree char *path = g_canonicalize_filename(program, build->folder.path);
    g_autoptr(Image) image = image_open(path, error);
    if (!image || !(image->debug = debug_open(path, error)))
        return FALSE;
    g_autoptr(Code) code = code_read(image, build->variant->compiler->target, task->sites, error);
    if (!code)
        return FALSE;
    FOR_EACH(const Site *, site, task->sites) {
        if (!g_str_equal(program_of(site), program))
            continue;
        reading->emitted[site_index] = describe(task, build, code, site_index);
        note_functions(image, code, site, reading->functions);
    }
    return TRUE;
}

static gboolean read_variant(void *reading, const void *context, GError **error)
{
    const Task *task = context;
    FOR_EACH(const char *, program, task->programs) {
        g_autoptr(GError) cause = NULL;
        if (!read_program(task, reading, program, &cause) && interrupt_check(NULL))
            warn("the machine code of the copy sites is missing: %s", cause->message);
    }
    return interrupt_check(error);
}

static void gather(const Site *site, guint index, const GPtrArray *readings)
{
    g_autoptr(Strings) outlining = strings_new();
    const char *helper = NULL;
    FOR_EACH(const Reading *, reading, readings) {
        Emitted *emitted = reading->emitted[index];
        if (emitted)
            g_ptr_array_add(site->emitted, emitted);
        if (emitted && emitted->out_of_line) {
            helper = emitted->out_of_line;
            strings_add(outlining, emitted->name);
        }
    }
    g_autofree char *list = strings_join(outlining, ", ");
    if (helper)
        warn("the copy helper %s was emitted out of line in %s, so its callers share one copy and "
             "one profile; mark it always_inline",
             helper, list);
}

GPtrArray *emitted_add(const GPtrArray *hot_sites, const GPtrArray *builds, const char *source)
{
    g_autoptr(Strings) programs = strings_new();
    FOR_EACH(const Site *, site, hot_sites)
        strings_add_new(programs, program_of(site));
    GPtrArray *readings = kept_list(), *hot = kept_list();
    FOR_EACH(const Build *, build, builds)
        g_ptr_array_add(readings,
                        KEPT(Reading, build, kept(g_new0(Emitted *, hot_sites->len)), kept_list()));
    jobs_run(readings, read_variant, &(Task){source, hot_sites, programs}, NULL);
    FOR_EACH(const Site *, site, hot_sites)
        gather(site, site_index, readings);
    FOR_EACH(const Reading *, reading, readings)
        FOR_EACH(const HotFunctions *, functions, reading->functions)
            FOR_EACH(const char *, name, functions->names)
                hot_functions_add(hot, functions->program, name);
    return hot;
}
