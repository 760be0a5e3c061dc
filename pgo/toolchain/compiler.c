/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/compiler.h"

#include "base/files.h"
#include "base/process.h"
#include "toolchain/family.h"

#include <stdlib.h>
#include <string.h>

static gboolean is_launcher(const char *word)
{
    return g_regex_match_simple("(^|/)(ccache|sccache|distcc|icecc)$", word, G_REGEX_RAW, 0);
}

static char *plain(char *name)
{
    return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_.", '-');
}

char *compiler_name_with(const char *name, const char *setting)
{
    return plain(g_strdup_printf("%s+%s", name, setting + strspn(setting, "-")));
}

static char *name_for(const char *program, const Strings *flags)
{
    g_autofree char *file = g_path_get_basename(program);
    g_autoptr(GString) name = g_string_new(file);
    FOR_EACH(const char *, flag, flags)
        g_string_append_printf(name, "+%s", flag + strspn(flag, "-"));
    g_string_truncate(name, 96);
    return plain(g_strdup(name->str));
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
    compiler->program = g_canonicalize_filename(found, NULL);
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
        compiler_ask(compiler, WORDS(is_clang ? "-dumpversion" : "-dumpfullversion"));
    compiler->target = compiler_ask(compiler, WORDS("-dumpmachine"));
    compiler->banner = compiler_ask(compiler, WORDS("--version"));
    compiler->banner[strcspn(compiler->banner, "\n")] = '\0';
    return TRUE;
}

Compiler *compiler_open(const char *spec, GError **error)
{
    g_autoptr(Compiler) compiler = g_new(Compiler, 1);
    *compiler =
        (Compiler){.launcher = strings_new(), .flags = strings_new(), .options = strings_new()};
    if (!read_spec(compiler, spec, error) || !identify(compiler, error))
        return NULL;
    compiler->family->find_tools(compiler);
    return g_steal_pointer(&compiler);
}

void compiler_free(void *data)
{
    Compiler *compiler = data;
    char *texts[] = {compiler->name,    compiler->program,  compiler->cxx_program,
                     compiler->version, compiler->banner,   compiler->target,
                     compiler->merger,  compiler->archiver, compiler->missing,
                     compiler->origin,  compiler->setting};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(compiler->launcher);
    g_ptr_array_unref(compiler->flags);
    g_ptr_array_unref(compiler->options);
    g_free(compiler);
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
    g_autofree char *earlier = compiler->missing;
    compiler->missing = earlier ? g_strconcat(earlier, "; ", lack, NULL) : g_strdup(lack);
}

guint compiler_major(const Compiler *compiler)
{
    return (guint)strtoul(compiler->version, NULL, 10);
}

json_t *compiler_to_json(const Compiler *compiler)
{
    return json_pack("{ss ss ss so ss so so}", "name", compiler->name, "family",
                     compiler->family->name, "version", compiler->version, "banner",
                     json_from_text(compiler->banner), "target", compiler->target, "flags",
                     strings_to_json(compiler->flags), "options",
                     strings_to_json(compiler->options));
}
