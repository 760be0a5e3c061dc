/* SPDX-License-Identifier: BSD-3-Clause */
/* Clang. A profile is one indexed file. */
#include "base/files.h"

#include "base/kept.h"
#include "base/process.h"
#include "toolchain/family.h"
#include "toolchain/related_tools.h"

#include <stdlib.h>
#include <string.h>

#define PROFILE_FILE "pktpgo.profdata"
#define CONTEXT_SENSITIVE_HASH (1ULL << 60)

static const char *find_llvm_tool(const Compiler *compiler, const char *tool)
{
    g_autofree char *question = g_strconcat("-print-prog-name=", tool, NULL);
    g_autofree char *own = compiler_ask(compiler, WORDS(question));
    g_autofree char *versioned = g_strdup_printf("%s-%u", tool, compiler_major(compiler));
    g_autofree char *wanted = g_strdup_printf("LLVM version %u.", compiler_major(compiler));
    for (const char *const *name = WORDS(own, versioned, tool); *name; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        /* llvm-profdata took --version only after a sub-command until LLVM 16. */
        const gboolean merges = g_str_equal(tool, "llvm-profdata");
        g_autofree char *banner =
            path ? process_output(
                       merges ? WORDS(path, "merge", "--version") : WORDS(path, "--version"), NULL)
                 : NULL;
        if (banner && strstr(banner, wanted))
            return kept_text(path);
    }
    return NULL;
}

static void find_tools(Compiler *compiler)
{
    const guint major = compiler_major(compiler);
    compiler->cxx_program = related_tool_name(compiler, "clang++");
    compiler->merger = find_llvm_tool(compiler, "llvm-profdata");
    compiler->archiver = find_llvm_tool(compiler, "llvm-ar");
    if (!compiler->merger)
        compiler_lacks(compiler, "its llvm-profdata is missing (apt install llvm-%u)", major);
    g_autofree char *plan =
        compiler_ask(compiler, WORDS("-###", "-fprofile-generate", "-x", "c", "/dev/null"));
    g_autofree char *runtime = text_match(plan, "\"([^\"]*libclang_rt\\.profile[^\"]*)\"");
    if (!runtime || !path_is_file(runtime))
        compiler_lacks(compiler, "its profile runtime is missing (apt install libclang-rt-%u-dev)",
                       major);
}

/* Only IR instrumentation records copy sizes. The default of one value for each site runs out. */
static void instrument_flags(Strings *compile, Strings *link)
{
    strings_add_all(compile, WORDS("-fprofile-generate", "-fprofile-update=atomic", "-mllvm",
                                   "-vp-counters-per-site=8"));
    strings_add(link, "-fprofile-generate");
}

static void use_flags(gboolean shrink_untrained, Strings *compile, Strings *link G_GNUC_UNUSED)
{
    strings_add(compile, "-fprofile-use=" PROFILE_FILE);
    strings_add_all(compile, WORDS("-Wno-error=backend-plugin", "-Wno-profile-instr-unprofiled",
                                   "-Wno-profile-instr-out-of-date"));
    if (!shrink_untrained)
        strings_add_all(compile, WORDS("-mllvm", "-pgso=false"));
}

/* %m gives each program and library a file of its own, which its processes add to under a lock. */
static void direct_raw(const char *build G_GNUC_UNUSED, const char *raw, Strings *setenv)
{
    strings_addf(setenv, "LLVM_PROFILE_FILE=%s/%%m.profraw", raw);
}

/* --sparse leaves out what never ran, so that Clang takes it for unknown rather than for cold. */
static gboolean merge(const Compiler *compiler, const Strings *inputs, const char *profile,
                      const char *log, GError **error)
{
    g_autoptr(Strings) command = strings_new();
    strings_add_all(command, WORDS(compiler->merger, "merge", "--sparse", "--num-threads=1"));
    strings_addf(command, "--output=%s/" PROFILE_FILE, profile);
    strings_add_all(command, strings_vector(inputs));
    return process_run(&(ProcessSpec){.argv = strings_vector(command), .log = log}, error);
}

static gboolean collect(const Compiler *compiler, const char *build G_GNUC_UNUSED, const char *raw,
                        const char *profile, const char *log, GError **error)
{
    g_autoptr(Strings) inputs = strings_new();
    strings_add(inputs, raw);
    return merge(compiler, inputs, profile, log, error) ||
           fail_within(error, "a raw profile is truncated or damaged: ");
}

/* In a weighted merge, llvm-profdata does not scale a copy size that the inputs before it lack. So
 * each input is scaled on its own first. */
static gboolean mix(const Compiler *compiler, const Ingredient *parts, guint count,
                    const char *profile, const char *log, GError **error)
{
    g_autofree char *work = path_join(profile, ".work");
    g_autoptr(Strings) inputs = strings_new();
    for (guint i = 0; i < count; i++) {
        g_autofree char *scaled = g_strdup_printf("%s/%u", work, i);
        g_autoptr(Strings) alone = strings_new();
        strings_addf(alone, "--weighted-input=%u,%s/" PROFILE_FILE, parts[i].weight,
                     parts[i].folder);
        if (!folder_make(scaled, error) || !merge(compiler, alone, scaled, log, error))
            return FALSE;
        strings_addf(inputs, "--weighted-input=1,%s/" PROFILE_FILE, scaled);
    }
    return merge(compiler, inputs, profile, log, error) && folder_remove(work, error);
}

/* The set of "NAME Hash: N" that the build printed. */
static GHashTable *applied_functions(const char *build_output)
{
    GHashTable *applied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    static const char MARK[] = "Dump Function ";
    for (const char *at = build_output; at && (at = strstr(at, MARK));) {
        at += strlen(MARK);
        g_hash_table_add(applied, g_strndup(at, strcspn(at, "\t\n")));
    }
    return applied;
}

/* A record of the text format is a name, then values, each run of them under a "# heading". */
static void read_record(char *record, GHashTable *applied, GPtrArray *functions)
{
    Trained *function = NULL;
    const char *heading = "";
    gboolean in_sizes = FALSE;
    for (char *line; (line = strsep(&record, "\n"));) {
        if (*line == '#') {
            heading = line;
            if (g_str_has_prefix(line, "# ValueKind"))
                in_sizes = strstr(line, "MemOPSize") != NULL;
        } else if (!function) {
            function = *line && *line != ':' ? trained_add(functions, line) : NULL;
        } else if (g_str_has_prefix(heading, "# Func Hash")) {
            g_autofree char *identity = g_strdup_printf("%s Hash: %s", function->name, line);
            /* The second, context-sensitive pass may run in the linker, which prints nothing. */
            function->applied = g_hash_table_contains(applied, identity) ||
                                (g_ascii_strtoull(line, NULL, 10) & CONTEXT_SENSITIVE_HASH);
        } else if (g_str_has_prefix(heading, "# Counter Values")) {
            function->counts += strtod(line, NULL);
            function->hottest = MAX(function->hottest, strtod(line, NULL));
        } else if (in_sizes && strchr(line, ':')) {
            function->copies += strtod(strchr(line, ':') + 1, NULL);
        }
    }
}

static GPtrArray *read_profile(const Compiler *compiler, const char *profile,
                               const char *build G_GNUC_UNUSED, const char *build_output,
                               GError **error)
{
    g_autofree char *file = path_join(profile, PROFILE_FILE);
    g_autofree char *text =
        process_output(WORDS(compiler->merger, "merge", "--text", "--output=-", file), error);
    if (!text) {
        g_prefix_error(error, "the profile %s is truncated or damaged: ", file);
        return NULL;
    }
    g_autoptr(GHashTable) applied = applied_functions(build_output);
    g_auto(GStrv) records = g_strsplit(text, "\n\n", -1);
    GPtrArray *functions = trained_list_new();
    for (char **record = records; *record; record++)
        read_record(*record, applied, functions);
    return functions;
}

/* Sizes up to 8 and powers of two up to 512 are recorded exactly, and the rest in ranges. */
static char *why_unguarded(guint64 size, double share, double calls)
{
    if (size > 512)
        return g_strdup_printf("Clang records %" G_GUINT64_FORMAT " only as 513 or more.", size);
    const guint bytes = (guint)size, below = 1U << (g_bit_storage(bytes) - 1);
    if (bytes > 8 && bytes != below)
        return g_strdup_printf("Clang records %u only as %u-%u.", bytes, below + 1, 2 * below - 1);
    if (bytes > 128)
        return g_strdup_printf("Clang guards sizes up to 128 only, and this is %u.", bytes);
    if (share < 0.4)
        return g_strdup_printf(
            "Clang guards only a size that has 40%% of the calls, and the commonest has %.0f%%.",
            100 * share);
    if (calls < 1000)
        return g_strdup_printf("Clang guards only a size that has 1000 calls, and %u has %.0f.",
                               bytes, calls);
    return NULL;
}

/* A static function's name in a profile starts with its file's. */
static void list_in_order(const char *function, GString *lines)
{
    g_autofree char *symbol = text_match(function, "([^;:]*)$");
    g_string_append_printf(lines, "%s\n", symbol);
}

static const Step STEPS[] = {
    {"lto", "LTO", STEP_LINK_TIME, WORDS("-flto"), WORDS("-flto", "-O3", "-fuse-ld=lld"), "lld-"},
    {"thinlto", "ThinLTO", STEP_LINK_TIME, WORDS("-flto=thin"),
     WORDS("-flto=thin", "-O3", "-fuse-ld=lld"), "lld-"},
    {"cspgo", "context-sensitive PGO", STEP_CONTEXT, NULL, WORDS("-fprofile-use=" PROFILE_FILE),
     NULL},
    {"order", "function ordering", STEP_ORDER, WORDS("-ffunction-sections"),
     WORDS("-fuse-ld=lld", "-Wl,--no-warn-symbol-ordering,--symbol-ordering-file=" ORDER_FILE),
     "lld-"},
    {"bolt", "BOLT", STEP_BOLT, NULL, WORDS("-Wl,--emit-relocs"), NULL},
    {0},
};

const Family CLANG_FAMILY = {
    .name = "clang",
    .title = "Clang",
    .instrumentation_symbol = "__llvm_prf",
    .find_tools = find_tools,
    .instrument_flags = instrument_flags,
    .use_flags = use_flags,
    /* The raw counts are printed only for functions whose profile was taken. */
    .proof_flags = WORDS("-mllvm", "-pgo-view-raw-counts=text", "-Wno-backend-plugin"),
    .steps = STEPS,
    .context_flags = WORDS("-fcs-profile-generate", "-fprofile-update=atomic"),
    .list_in_order = list_in_order,
    .direct_raw = direct_raw,
    .collect = collect,
    .mix = mix,
    .read = read_profile,
    .install = folder_copy,
    .why_unguarded = why_unguarded,
    .fallback_advice = "",
    .chatter = "^(pgo-view-raw-counts: |Dump Function |  Number of (Basic Blocks|Edges): |  BB: |"
               "  Edge \\d+: ).*\\n",
};
