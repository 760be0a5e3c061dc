/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/rules.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/stamp.h"
#include "build/meson.h"
#include "build/runtime.h"
#include "toolchain/family.h"

#include <string.h>

static void add_each(Strings *rules, const char *key, const Strings *values)
{
    FOR_EACH(const char *, value, values)
        strings_addf(rules, "%s %s", key, value);
}

Strings *rules_minimal(const Plan *plan)
{
    Strings *rules = strings_new();
    strings_add(rules, "format 1");
    strings_addf(rules, "source %s", plan->project->folder);
    strings_addf(rules, "support %s", installation_support());
    return rules;
}

static void add_stage(const Plan *plan, const Variant *variant, Strings *rules)
{
    g_autoptr(Strings) compile = strings_new();
    g_autoptr(Strings) link = strings_new();
    const Family *family = variant->compiler->family;
    if (variant->profile) {
        strings_add(rules, "stage use");
        family->use_flags(plan->project->shrink_untrained, compile, link);
        for (const char *const *flag = family->proof_flags; *flag; flag++)
            strings_addf(rules, "proof %s", *flag);
    }
    if (variant->stage == STAGE_INSTRUMENT && variant->profile) {
        strings_add_all(compile, family->context_flags);
        strings_add_all(link, family->context_flags);
    } else if (variant->stage == STAGE_INSTRUMENT) {
        strings_add(rules, "stage instrument");
        family->instrument_flags(compile, link);
    }
    if (variant->stage == STAGE_INSTRUMENT || variant->stage == STAGE_RECORD)
        runtime_add_rules(plan, variant, rules);
    FOR_EACH(const Step *, step, variant->steps) {
        strings_add_all(compile, step->compile);
        strings_add_all(link, step->link);
    }
    add_each(rules, "scoped", compile);
    add_each(rules, "link", link);
}

static void add_bolt(Strings *rules)
{
    g_autofree char *bolt = step_bolt_tool("llvm-bolt");
    g_autoptr(Strings) command = strings_new();
    strings_add_all(command, WORDS(bolt ? bolt : "llvm-bolt", "--reorder-blocks=ext-tsp",
                                   "--reorder-functions=hfsort", "--split-functions",
                                   "--split-all-cold", "--update-debug-sections", "--no-threads"));
    add_each(rules, "rewrite", command);
}

/* Line tables change no code, and let a report say which source a machine instruction is from. */
static gboolean lacks_debug_information(const Variant *variant)
{
    g_autoptr(json_t) options = meson_options(variant);
    return g_str_equal(json_text(options, "debug"), "false") &&
           !g_regex_match_simple("(^| )-g", json_text(options, "c_args"), 0, 0);
}

char *rules_share_folder(const Plan *plan, const Compiler *compiler)
{
    g_autofree char *identity = fingerprint_of(WORDS(compiler->program, compiler->banner));
    return out_path(plan->out, "work/objects/%.16s", identity);
}

Strings *rules_for(const Plan *plan, const Variant *variant)
{
    Strings *rules = rules_minimal(plan);
    g_autofree char *share = rules_share_folder(plan, variant->compiler);
    strings_addf(rules, "share %s", share);
    add_each(rules, "launcher", variant->compiler->launcher);
    add_each(rules, "only", plan->project->only);
    add_each(rules, "all", variant->compiler->flags);
    if (lacks_debug_information(variant))
        strings_add(rules, "scoped -g1");
    if (plan->project->drop_fortify)
        strings_add_all(rules, WORDS("scoped -U_FORTIFY_SOURCE", "scoped -Wp,-U_FORTIFY_SOURCE"));
    if (variant->copy)
        strings_addf(rules, "copy -DPKTPGO_COPY_%s", variant->copy);
    if (variant_is_guided(variant))
        strings_add(rules, "copy -iquote" GUIDE_IN_BUILD);
    add_stage(plan, variant, rules);
    add_each(rules, "scoped", variant->compile_flags);
    add_each(rules, "link", variant->link_flags);
    if (variant_has_step(variant, STEP_BOLT))
        add_bolt(rules);
    return rules;
}

Strings *rules_for_recipe(const Variant *variant)
{
    g_autofree char *path = path_join(variant->folder, RULES_FILE);
    g_autofree char *text = file_text_from(path, 0);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Strings *rules = strings_new();
    for (char **line = lines; *line; line++)
        if (!g_regex_match_simple("^(source|support|share|launcher|proof) ", *line, 0, 0))
            strings_add(rules, *line);
    strings_add(rules, "profile profile");
    return rules;
}

gboolean rules_write(const Variant *variant, const Strings *rules, GError **error)
{
    g_autofree char *path = path_join(variant->folder, RULES_FILE);
    g_autofree char *text = strings_join(rules, "\n");
    return file_write(path, text, -1, error);
}

Strings *rules_compile_flags(const Strings *rules)
{
    Strings *flags = strings_new();
    FOR_EACH(const char *, rule, rules)
        if (g_regex_match_simple("^(all|scoped|copy) ", rule, G_REGEX_RAW, 0))
            strings_add(flags, strchr(rule, ' ') + 1);
    return flags;
}
