/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/vary.h"

#include "base/process.h"

#include <string.h>

static Compiler *twin_of(const Compiler *compiler, const char *setting, GError **error)
{
    g_autoptr(Strings) words = strings_new();
    strings_add_all(words, strings_vector(compiler->launcher));
    g_ptr_array_extend_and_steal(words, compiler_command(compiler));
    g_autofree char *spec = strings_to_command(words);
    Compiler *twin = compiler_open(spec, error);
    if (!twin)
        return NULL;
    strings_add_all(twin->options, strings_vector(compiler->options));
    g_free(twin->name);
    twin->name = compiler_name_with(compiler->name, setting);
    twin->origin = g_strdup(compiler->origin ? compiler->origin : compiler->name);
    twin->setting = g_strjoin(" ", compiler->setting ? compiler->setting : setting,
                              compiler->setting ? setting : NULL, NULL);
    return twin;
}

static gboolean check_flag(const Compiler *compiler, const char *flag, GError **error)
{
    g_autoptr(Strings) command = compiler_command(compiler);
    strings_add_all(command, WORDS(flag, "-fsyntax-only", "-x", "c", "/dev/null"));
    g_autoptr(GError) cause = NULL;
    g_autofree char *output = process_output(strings_vector(command), &cause);
    return output ||
           fail_usage(error, "%s does not take %s; choose a value that every compiler knows: %s",
                      compiler->name, flag, cause->message);
}

gboolean compilers_vary_flag(GPtrArray *compilers, const char *flag, const Strings *values,
                             GError **error)
{
    for (guint left = values->len ? compilers->len : 0; left > 0; left--) {
        g_autoptr(Compiler) compiler = g_ptr_array_steal_index(compilers, 0);
        FOR_EACH(const char *, value, values) {
            g_autofree char *setting = g_strconcat(flag, "=", value, NULL);
            Compiler *twin =
                check_flag(compiler, setting, error) ? twin_of(compiler, setting, error) : NULL;
            if (!twin)
                return FALSE;
            strings_add(twin->flags, setting);
            g_ptr_array_add(compilers, twin);
        }
    }
    return TRUE;
}

gboolean compilers_vary_options(GPtrArray *compilers, const Strings *options, GError **error)
{
    for (guint i = compilers->len; i-- > 0;)
        FOR_EACH(const char *, option, options) {
            if (!g_regex_match_simple("^\\w[^=]*=", option, G_REGEX_RAW, 0))
                return fail_usage(error, "'vary' needs a Meson option as NAME=VALUE, not '%s'",
                                  option);
            Compiler *twin = twin_of(compilers->pdata[i], option, error);
            if (!twin)
                return FALSE;
            strings_add(twin->options, option);
            g_ptr_array_insert(compilers, (gint)(i + 1 + option_index), twin);
        }
    return TRUE;
}
