/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/suspects.h"

#include "base/console.h"
#include "sites/site.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_INLINE = 256, /* neither compiler copies more by plain moves */
    LARGEST_CLANG_GUARD = 128,
    LARGEST_EXACT_IN_CLANG = 8 /* above it, only powers of two are recorded exactly */
};

/* One site as one variant compiled it. */
typedef struct {
    const json_t *report, *site, *variant, *emitted;
    const GPtrArray *compilers;
    guint rank;
    GPtrArray *questions;
} Suspect;

static const json_t *find_by(const json_t *array, const char *key, const char *value)
{
    JSON_FOR_EACH(item, array)
        if (g_str_equal(json_text(item, key), value))
            return item;
    return NULL;
}

static const json_t *compiler_of(const Suspect *suspect, const json_t *variant)
{
    return find_by(json_object_get(suspect->report, "compilers"), "name",
                   json_text(variant, "compiler"));
}

static const Family *family_of(const Suspect *suspect)
{
    return g_str_equal(json_text(suspect->variant, "family"), "gcc") ? &GCC_FAMILY : &CLANG_FAMILY;
}

static gboolean has_kind(const json_t *emitted, const char *kind)
{
    g_autoptr(Strings) kinds = strings_from_json(json_object_get(emitted, "kinds"));
    return strings_contain(kinds, kind);
}

static gboolean has_guard(const json_t *emitted, guint size)
{
    JSON_FOR_EACH(guard, json_object_get(emitted, "guards"))
        if (json_integer_value(guard) == size)
            return TRUE;
    return FALSE;
}

/* The project's, then the variant's, in the order that the compiler saw them. */
static Strings *all_flags(const Suspect *suspect)
{
    Strings *flags =
        strings_from_json(json_object_get(json_object_get(suspect->report, "project"), "flags"));
    g_ptr_array_extend_and_steal(flags,
                                 strings_from_json(json_object_get(suspect->variant, "flags")));
    return flags;
}

static const ProbedCompiler *probed_for(const Suspect *suspect, const json_t *compiler)
{
    FOR_EACH(const ProbedCompiler *, probed, suspect->compilers)
        if (!probed->problem && probed->compiler->family == family_of(suspect) &&
            g_str_equal(probed->compiler->version, json_text(compiler, "version")))
            return probed;
    return NULL;
}

/* On a maintainer's machine, "native" would be another CPU. */
static void add_native_by_name(const Suspect *suspect, Strings *flags)
{
    const ProbedCompiler *own = probed_for(suspect, compiler_of(suspect, suspect->variant));
    g_autofree char *commands =
        own ? compiler_ask(own->compiler, WORDS("-march=native", "-###", "-E", "-xc", "/dev/null"))
            : g_strdup("");
    g_autofree char *cpu = text_match(commands, "\"-(?:march=|target-cpu\" \")(?!native)([\\w-]+)");
    strings_addf(flags, "-march=%s", cpu ? cpu : "native");
}

/* Any other flag could name something of the user's, or be more than one word to a shell. */
static char *code_flags(const Suspect *suspect)
{
    g_autoptr(Strings) flags = all_flags(suspect);
    g_autoptr(Strings) kept = strings_new();
    const char *level = "-O2";
    FOR_EACH(const char *, flag, flags) {
        if (g_regex_match_simple("^-O[0-3sz]\\z", flag, G_REGEX_RAW, 0))
            level = flag;
        else if (g_str_equal(flag, "-march=native"))
            add_native_by_name(suspect, kept);
        else if (g_regex_match_simple(
                     "^-m(arch=|tune=|prefer-|stringop|(no-)?(avx|sse))[\\w.=-]*\\z", flag,
                     G_REGEX_RAW, 0))
            strings_add(kept, flag);
    }
    strings_add(kept, "-U_FORTIFY_SOURCE");
    g_ptr_array_insert(kept, 0, g_strdup(level));
    return strings_join(kept, " ");
}

/* 0 if it is off. A compiler's own default is seen only in the code. */
static guint fortify_level(const Suspect *suspect)
{
    g_autoptr(Strings) flags = all_flags(suspect);
    guint level = 0;
    FOR_EACH(const char *, flag, flags)
        if (g_regex_match_simple("^-[DU]_FORTIFY_SOURCE", flag, G_REGEX_RAW, 0))
            level = strchr(flag, '=') ? (guint)strtoul(strchr(flag, '=') + 1, NULL, 10)
                                      : flag[1] == 'D';
    const gboolean is_seen = has_kind(suspect->emitted, "fortified") ||
                             strstr(json_text(suspect->emitted, "reason"), "fortif");
    return level ? level : is_seen ? 2 : 0;
}

static Sizes *sizes_of(const Suspect *suspect)
{
    g_autoptr(json_t) histogram = site_sizes(suspect->site, json_text(suspect->variant, "profile"));
    g_autoptr(GError) error = NULL;
    Sizes *sizes = sizes_from_json(histogram, &error);
    g_autofree char *place = site_place(suspect->site);
    if (!sizes)
        warn("the copy at %s is left out: %s", place, error->message);
    return sizes;
}

static gboolean is_repeat(const Question *a, const Question *b)
{
    return a->site && a->probe == b->probe && a->only == b->only && a->older == b->older &&
           g_str_equal(a->flags, b->flags) &&
           sizes_ranked(a->sizes, 0).size == sizes_ranked(b->sizes, 0).size;
}

/* Takes the question. */
static void add_unless_repeat(GPtrArray *questions, Question *question)
{
    guint from_sites = 0, namesakes = 0;
    gboolean repeats = FALSE;
    FOR_EACH(const Question *, other, questions) {
        repeats |= is_repeat(other, question);
        from_sites += other->site != NULL;
        namesakes += g_str_has_prefix(other->name, question->name);
    }
    if (!repeats && from_sites == SUSPECTS_MOST)
        warn("only the %d costliest suspects of the run are reduced", SUSPECTS_MOST);
    if (repeats || from_sites == SUSPECTS_MOST) {
        question_free(question);
        return;
    }
    g_autofree char *name = question->name;
    question->name = namesakes ? g_strdup_printf("%s-%u", name, namesakes + 1) : g_strdup(name);
    g_ptr_array_add(questions, question);
}

static void ask(const Suspect *suspect, const char *probe, const ProbedCompiler *older)
{
    Question *question = question_new(probe_named(probe), sizes_of(suspect));
    g_free(question->name);
    g_free(question->flags);
    question->name = g_strdup_printf("site%u-%s", suspect->rank, probe);
    question->flags = code_flags(suspect);
    question->fortify = fortify_level(suspect);
    question->only = family_of(suspect);
    question->older = older;
    question->site = site_place(suspect->site);
    add_unless_repeat(suspect->questions, question);
}

static const char *probe_for_unguarded(const Suspect *suspect, guint size)
{
    const gboolean is_clang = family_of(suspect) == &CLANG_FAMILY;
    if (is_clang && size > LARGEST_EXACT_IN_CLANG && (size & (size - 1)) != 0)
        return "odd-size";
    if (is_clang && size > LARGEST_CLANG_GUARD)
        return "dominant-size";
    if (fortify_level(suspect))
        return "fortify";
    return is_clang ? "own-guard-folded" : "dominant-size";
}

static gboolean agree_in(const json_t *a, const json_t *b, const char *const *keys)
{
    for (; *keys; keys++)
        if (json_object_get(a, *keys) != json_object_get(b, *keys) &&
            !json_equal(json_object_get(a, *keys), json_object_get(b, *keys)))
            return FALSE;
    return TRUE;
}

static void compare_versions(const Suspect *suspect)
{
    const json_t *ours = compiler_of(suspect, suspect->variant);
    JSON_FOR_EACH(other, json_object_get(suspect->report, "variants")) {
        const json_t *theirs = compiler_of(suspect, other);
        const json_t *emitted =
            json_object_get(json_object_get(suspect->site, "emitted"), json_text(other, "id"));
        if (!emitted || !agree_in(other, suspect->variant, WORDS("family", "copy", "profile")) ||
            !agree_in(theirs, ours, WORDS("flags")) ||
            strverscmp(json_text(theirs, "version"), json_text(ours, "version")) >= 0 ||
            agree_in(emitted, suspect->emitted, WORDS("kinds", "guards")))
            continue;
        const ProbedCompiler *older = probed_for(suspect, theirs);
        if (older)
            ask(suspect, "version-loss", older);
        else
            warn("the run's compiler %s is not among those probed; name it in --cc to compare "
                 "with it",
                 json_text(theirs, "name"));
    }
}

/* Whether a copy of a variable size stands in the same function, which is then a fast path's. */
static gboolean has_slow_path(const Suspect *suspect)
{
    JSON_FOR_EACH(site, json_object_get(suspect->report, "sites"))
        if (agree_in(site, suspect->site, WORDS("file", "function")) &&
            !json_is_true(json_object_get(site, "constant")))
            return TRUE;
    return FALSE;
}

static void examine(const Suspect *suspect)
{
    const json_t *emitted = suspect->emitted;
    g_autoptr(Sizes) sizes = sizes_of(suspect);
    if (!sizes)
        return;
    const SizeCount top = sizes_ranked(sizes, 0);
    const gboolean could_be_inline = top.size > 0 && top.size <= LARGEST_INLINE;
    const gboolean calls = has_kind(emitted, "libc") || has_kind(emitted, "fortified");
    /* A call that was merged with another belongs to no line. */
    const json_t *instructions = json_object_get(emitted, "instructions");
    const gboolean is_gone = instructions && json_integer_value(instructions) == 0;
    const gboolean is_known = json_array_size(json_object_get(emitted, "kinds")) > 0;
    if (json_is_true(json_object_get(suspect->site, "constant"))) {
        if (could_be_inline && (calls || is_gone) && has_slow_path(suspect))
            ask(suspect, "fast-path-folded", NULL);
        return;
    }
    if (!*json_text(suspect->variant, "profile") || !(is_known || is_gone))
        return;
    if (could_be_inline && 2 * top.count >= sizes->calls && !has_guard(emitted, top.size))
        ask(suspect, probe_for_unguarded(suspect, top.size), NULL);
    if (family_of(suspect) == &GCC_FAMILY && is_known && !calls)
        ask(suspect, "inline-fallback", NULL);
    compare_versions(suspect);
}

/* Hand-written copies are not the compiler's doing. */
static gboolean is_left_to_compiler(const json_t *site, const json_t *variant)
{
    return g_str_equal(json_text(site, "routine"), "memcpy") ||
           g_str_equal(json_text(variant, "copy"), "cc");
}

void suspects_add(const json_t *report, const GPtrArray *compilers, GPtrArray *questions)
{
    JSON_FOR_EACH(site, json_object_get(report, "sites"))
        JSON_FOR_EACH(variant, json_object_get(report, "variants")) {
            const json_t *emitted =
                json_object_get(json_object_get(site, "emitted"), json_text(variant, "id"));
            if (emitted && is_left_to_compiler(site, variant))
                examine(&(Suspect){report, site, variant, emitted, compilers, (guint)site_index + 1,
                                   questions});
        }
}
