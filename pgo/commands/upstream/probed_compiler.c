/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/probed_compiler.h"

#include "base/files.h"
#include "base/kept.h"
#include "toolchain/choice.h"
#include "toolchain/family.h"

#include <string.h>

static char *command_of(const Compiler *compiler)
{
    g_autoptr(Strings) words = strings_new();
    g_autofree char *file = g_path_get_basename(compiler->program);
    g_autofree char *on_path = g_find_program_in_path(file);
    strings_add(words, g_strcmp0(on_path, compiler->program) == 0 ? file : compiler->program);
    strings_add_all(words, strings_vector(compiler->flags));
    return strings_to_command(words);
}

static char *name_of(const Compiler *compiler)
{
    g_autofree char *flags = strings_to_command(compiler->flags);
    return g_strchomp(
        g_strdup_printf("%s %s %s", compiler->family->title, compiler->version, flags));
}

static gboolean is_same(const Compiler *a, const Compiler *b)
{
    g_autofree char *left = path_resolve(a->program);
    g_autofree char *right = path_resolve(b->program);
    return g_str_equal(left, right) && g_str_equal(a->version, b->version) &&
           g_strv_equal(strings_vector(a->flags), strings_vector(b->flags));
}

/*  Two builds of one version are told apart by a number. */
static void add_compiler(GPtrArray *compilers, Compiler *compiler)
{
    g_autofree char *name = name_of(compiler);
    guint namesakes = 0;
    FOR_EACH(const ProbedCompiler *, other, compilers) {
        if (other->compiler && is_same(other->compiler, compiler))
            return;
        g_autofree char *other_name = other->compiler ? name_of(other->compiler) : NULL;
        namesakes += g_strcmp0(name, other_name) == 0;
    }
    const char *shown = namesakes ? kept_printf("%s (%u)", name, namesakes + 1) : kept_text(name);
    g_ptr_array_add(compilers, KEPT(ProbedCompiler, shown, kept_take(command_of(compiler)),
                                    compiler, kept_text(compiler->missing)));
}

static void add_spec(GPtrArray *compilers, const char *spec)
{
    g_autoptr(GError) error = NULL;
    Compiler *compiler = compiler_open_named(spec, &error);
    if (compiler)
        add_compiler(compilers, compiler);
    else
        g_ptr_array_add(compilers, KEPT(ProbedCompiler, kept_text(spec), kept_text(spec), NULL,
                                        kept_text(error->message)));
}

/* One that could not be opened comes last. */
static int rank_of(const Compiler *compiler)
{
    return family_rank(compiler ? compiler->family : NULL);
}

static int by_family_and_version(const void *a, const void *b)
{
    const Compiler *left = (*(const ProbedCompiler *const *)a)->compiler;
    const Compiler *right = (*(const ProbedCompiler *const *)b)->compiler;
    if (!left || !right || left->family != right->family)
        return rank_of(left) - rank_of(right);
    return strverscmp(left->version, right->version);
}

GPtrArray *probed_compilers_open(const Strings *specs)
{
    GPtrArray *compilers = kept_list();
    FOR_EACH(const char *, spec, specs) {
        GPtrArray *installed = g_ascii_strcasecmp(spec, "all") == 0 ? compilers_installed() : NULL;
        while (installed && installed->len > 0)
            add_compiler(compilers, g_ptr_array_steal_index(installed, 0));
        if (!installed)
            add_spec(compilers, spec);
    }
    g_ptr_array_sort(compilers, by_family_and_version);
    return compilers;
}

static void hide_folder(GString *text, const char *folder, const char *name)
{
    g_autofree char *below = g_strconcat(folder, "/", NULL);
    if (strlen(folder) > 1 && !g_str_has_prefix(below, "/usr/"))
        g_string_replace(text, below, name, 0);
}

static void hide_prefix(GString *text, const char *program)
{
    g_autofree char *bin = g_path_get_dirname(program);
    g_autofree char *prefix = g_path_get_dirname(bin);
    hide_folder(text, g_str_has_suffix(bin, "/bin") ? prefix : bin, "$PREFIX/");
}

char *probed_without_paths(const ProbedCompiler *probed, const char *text)
{
    GString *clean = g_string_new(text);
    if (probed->compiler) {
        g_autofree char *real = path_resolve(probed->compiler->program);
        hide_prefix(clean, real);
        hide_prefix(clean, probed->compiler->program);
    }
    hide_folder(clean, g_get_home_dir(), "$HOME/");
    return g_string_free(clean, FALSE);
}
