/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/compiler.h"

#include "base/files.h"
#include "base/kept.h"
#include "base/process.h"
#include "toolchain/family.h"

#include <stdlib.h>
#include <string.h>

static gboolean is_launcher(const char *word)
{
    return g_regex_match_simple("(^|/)(ccache|sccache|distcc|icecc)$", word, G_REGEX_RAW, 0);
}

static const char *plain(char *name)
{
    return kept_take(g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_.", '-'));
}

const char *compiler_suffix_for(const char *setting)
{
    return plain(g_strconcat("+", setting + strspn(setting, "-"), NULL));
}

static const char *name_for(const char *program, const Strings *flags)
{
    g_autoptr(GString) name = g_string_new(plain(g_path_get_basename(program)));
    FOR_EACH(const char *, flag, flags)
        g_string_append(name, compiler_suffix_for(flag));
    return kept_text(g_string_truncate(name, 96)->str);
}

static gboolean read_spec(Compiler *compiler, const char *spec, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (path_is_file(spec))
        words = g_strdupv((char **)WORDS(spec));
    else if (!g_shell_parse_argv(spec, NULL, &words, NULL))
        return fail_usage(error, "cannot read the compiler '%s'; check its quotes", spec);
    char **word = words;
    for (; word[1] && is_launcher(*word); word++)
        strings_add(compiler->launcher, *word);
    strings_add_all(compiler->flags, (const char *const *)word + 1);
    compiler->name = name_for(*word, compiler->flags);
    g_autofree char *found = g_find_program_in_path(*word);
    if (!found)
        return fail_usage(error,
                          "unknown compiler '%s': there is no such program; install it, or choose "
                          "one that 'pktpgo doctor' lists",
                          *word);
    compiler->program = kept_take(g_canonicalize_filename(found, NULL));
    return TRUE;
}

/* Its name does not tell: cc may be either, and Clang also defines __GNUC__. */
static gboolean identify(Compiler *compiler, GError **error)
{
    g_autoptr(Strings) command = compiler_command(compiler);
    strings_add_all(command, WORDS("-dM", "-E", "-x", "c", "/dev/null"));
    g_autoptr(GError) cause = NULL;
    g_autofree char *macros = process_output(strings_vector(command), &cause);
    if (!macros || !strstr(macros, "#define __GNUC__ "))
        return fail_usage(error, "%s does not work as GCC or Clang%s%s; see 'pktpgo doctor'",
                          compiler->program, cause ? ": " : "", cause ? cause->message : "");
    const gboolean is_clang = strstr(macros, "#define __clang__ ") != NULL;
    compiler->family = is_clang ? &CLANG_FAMILY : &GCC_FAMILY;
    compiler->version =
        kept_take(compiler_ask(compiler, WORDS(is_clang ? "-dumpversion" : "-dumpfullversion")));
    compiler->target = kept_take(compiler_ask(compiler, WORDS("-dumpmachine")));
    g_autofree char *banner = compiler_ask(compiler, WORDS("--version"));
    compiler->banner = kept_take(g_strndup(banner, strcspn(banner, "\n")));
    return TRUE;
}

Compiler *compiler_open(const char *spec, GError **error)
{
    Compiler *compiler =
        KEPT(Compiler, .launcher = kept(strings_new()), .flags = kept(strings_new()));
    if (!read_spec(compiler, spec, error) || !identify(compiler, error))
        return NULL;
    compiler->family->find_tools(compiler);
    return compiler;
}

Strings *compiler_command(const Compiler *compiler)
{
    Strings *command = strings_new();
    strings_add(command, compiler->program);
    strings_add_all(command, strings_vector(compiler->flags));
    return command;
}

char *compiler_ask(const Compiler *compiler, const char *const *arguments)
{
    g_autoptr(Strings) command = compiler_command(compiler);
    strings_add_all(command, arguments);
    char *answer = process_output(strings_vector(command), NULL);
    return answer ? g_strstrip(answer) : g_strdup("");
}

void compiler_lacks(Compiler *compiler, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *lack = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    compiler->missing =
        compiler->missing ? kept_printf("%s; %s", compiler->missing, lack) : kept_text(lack);
}

guint compiler_major(const Compiler *compiler)
{
    return (guint)strtoul(compiler->version, NULL, 10);
}

CompilerFacts *compiler_describe(const Variant *variant)
{
    const Compiler *compiler = variant->compiler;
    return KEPT(CompilerFacts, variant_compiler_name(variant), compiler->family->name,
                compiler->version, compiler->banner, compiler->target,
                kept(variant_compiler_flags(variant)), variant->settings->options);
}
