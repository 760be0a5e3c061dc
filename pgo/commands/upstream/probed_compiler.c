/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/probed_compiler.h"

#include "base/files.h"
#include "toolchain/choice.h"
#include "toolchain/family.h"

static void hide_folder(GString *text, const char *folder, const char *name)
{
    const char *below = kept_printf("%s/", folder);
    if (strlen(folder) > 1 && !g_str_has_prefix(below, "/usr/"))
        g_string_replace(text, below, name, 0);
}

static void hide_prefix(GString *text, const char *program)
{
    g_autofree char *bin = g_path_get_dirname(program);
    g_autofree char *prefix = g_path_get_dirname(bin);
    hide_folder(text, g_str_has_suffix(bin, "/bin") ? prefix : bin, "$PREFIX/");
}

const char *text_without_paths(const Compiler *compiler, const char *text)
{
    if (!text)
        return NULL;
    GString *clean = g_string_new(text);
    if (compiler) {
        hide_prefix(clean, kept_take(path_resolve(compiler->program)));
        hide_prefix(clean, compiler->program);
    }
    hide_folder(clean, g_get_home_dir(), "$HOME/");
    return kept_take(g_string_free(clean, FALSE));
}

gboolean compilers_are_comparable(const Compiler *a, const Compiler *b)
{
    return a->family == b->family &&
           g_strv_equal(strings_vector(a->flags), strings_vector(b->flags));
}

static ProbedCompiler *probed_new(const Compiler *compiler, const char *name, const char *command,
                                  const char *problem)
{
    return KEPT(ProbedCompiler, text_without_paths(compiler, name), command,
                text_without_paths(compiler, command), compiler,
                text_without_paths(compiler, problem));
}

static const char *command_of(const Compiler *compiler)
{
    g_autoptr(Strings) words = strings_new();
    g_autofree char *file = g_path_get_basename(compiler->program);
    g_autofree char *on_path = g_find_program_in_path(file);
    strings_add(words, g_strcmp0(on_path, compiler->program) == 0 ? file : compiler->program);
    strings_add_all(words, strings_vector(compiler->flags));
    return kept_take(strings_to_command(words));
}

/* Two builds of one version are told apart by a number. */
static void add_compiler(GPtrArray *compilers, const Compiler *compiler)
{
    const char *program = kept_take(path_resolve(compiler->program));
    guint namesakes = 0;
    FOR_EACH(const ProbedCompiler *, other, compilers) {
        if (compiler_order(other->compiler, compiler) != 0 ||
            !compilers_are_comparable(other->compiler, compiler))
            continue;
        if (g_str_equal(kept_take(path_resolve(other->compiler->program)), program))
            return;
        namesakes++;
    }
    const char *name = kept_printf("%s %s", compiler->family->title, compiler->version);
    if (compiler->flags->len > 0)
        name = kept_printf("%s %s", name, kept_take(strings_to_command(compiler->flags)));
    if (namesakes > 0)
        name = kept_printf("%s (%u)", name, namesakes + 1);
    g_ptr_array_add(compilers, probed_new(compiler, name, command_of(compiler), compiler->missing));
}

static int by_compiler(const void *a, const void *b)
{
    return compiler_order((*(const ProbedCompiler *const *)a)->compiler,
                          (*(const ProbedCompiler *const *)b)->compiler);
}

GPtrArray *probed_compilers_open(const Strings *specs)
{
    GPtrArray *compilers = kept_list();
    FOR_EACH(const char *, spec, specs) {
        g_autoptr(GError) error = NULL;
        const GPtrArray *named = compilers_named(spec, &error);
        if (!named)
            g_ptr_array_add(compilers, probed_new(NULL, spec, kept_text(spec), error->message));
        for (guint i = 0; named && i < named->len; i++)
            add_compiler(compilers, named->pdata[i]);
    }
    g_ptr_array_sort(compilers, by_compiler);
    return compilers;
}
