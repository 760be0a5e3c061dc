/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/choice.h"

#include "base/console.h"
#include "base/files.h"
#include "toolchain/family.h"

static int by_version(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* "gcc" sorts before "gcc-12", and so gives its name to the compiler that both stand for. */
static Strings *names_on_path(const char *family)
{
    g_autoptr(GRegex) wanted =
        g_regex_new(kept_printf("^%s(-\\d+)?$", family), G_REGEX_RAW, 0, NULL);
    g_autoptr(Strings) folders = strings_new();
    strings_add_split(folders, g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin", ":");
    Strings *names = strings_new();
    FOR_EACH(const char *, folder, folders) {
        g_autoptr(Strings) files = folder_list(folder);
        FOR_EACH(const char *, file, files)
            if (g_regex_match(wanted, file, 0, NULL))
                strings_add_new(names, file);
    }
    g_ptr_array_sort(names, by_version);
    return names;
}

static gboolean is_listed(const GPtrArray *compilers, const Compiler *compiler)
{
    FOR_EACH(const Compiler *, other, compilers)
        if (compiler_order(other, compiler) == 0)
            return TRUE;
    return FALSE;
}

static int by_family_and_version(const void *a, const void *b)
{
    return compiler_order(*(const Compiler *const *)a, *(const Compiler *const *)b);
}

GPtrArray *compilers_installed(void)
{
    GPtrArray *compilers = kept_list();
    for (const Family *const *family = FAMILIES; *family; family++) {
        g_autoptr(Strings) names = names_on_path((*family)->name);
        FOR_EACH(const char *, name, names) {
            Compiler *compiler = compiler_open(name, NULL);
            if (compiler && !is_listed(compilers, compiler))
                g_ptr_array_add(compilers, compiler);
        }
    }
    g_ptr_array_sort(compilers, by_family_and_version);
    return compilers;
}

/* Two compilers may have one file name, in different folders. */
static void add_with_own_name(GPtrArray *chosen, Compiler *compiler)
{
    FOR_EACH(const Compiler *, other, chosen) {
        if (!g_str_equal(other->name, compiler->name))
            continue;
        if (g_str_equal(other->program, compiler->program))
            return;
        compiler->name = kept_printf("%s-%s", compiler->name, compiler->version);
        add_with_own_name(chosen, compiler);
        return;
    }
    g_ptr_array_add(chosen, compiler);
}

static Compiler *open_if_usable(const char *name)
{
    Compiler *compiler = compiler_open(name, NULL);
    return compiler && !compiler->missing ? compiler : NULL;
}

static Compiler *open_newest(const char *family)
{
    g_autoptr(Strings) names = names_on_path(family);
    Compiler *compiler = NULL;
    for (guint i = names->len; !compiler && i-- > 0;)
        compiler = open_if_usable(names->pdata[i]);
    return compiler;
}

static void add_default(GPtrArray *chosen, const Family *family, Compiler *compiler)
{
    if (compiler)
        add_with_own_name(chosen, compiler);
    else
        warn("no %s here is ready for PGO, so it is left out; see 'pktpgo doctor'", family->name);
}

GPtrArray *compilers_named(const char *spec, GError **error)
{
    if (g_ascii_strcasecmp(spec, "all") == 0)
        return compilers_installed();
    g_autofree char *program = g_find_program_in_path(spec);
    const Family *family = program ? NULL : family_named(spec);
    Compiler *newest = family ? open_newest(family->name) : NULL;
    GPtrArray *alone = kept_list();
    g_ptr_array_add(alone, newest ? newest : compiler_open(spec, error));
    return alone->pdata[0] ? alone : NULL;
}

static gboolean add_named(GPtrArray *chosen, const char *spec, GError **error)
{
    const GPtrArray *named = compilers_named(spec, error);
    if (!named)
        return FALSE;
    FOR_EACH(Compiler *, compiler, named) {
        if (!compiler->missing)
            add_with_own_name(chosen, compiler);
        else if (g_ascii_strcasecmp(spec, "all") == 0)
            warn("%s is left out: %s", compiler->name, compiler->missing);
        else
            return fail(error, "%s is not ready for PGO: %s", compiler->name, compiler->missing);
    }
    return TRUE;
}

GPtrArray *compilers_choose(const Strings *specs, gboolean both, GError **error)
{
    GPtrArray *chosen = kept_list();
    FOR_EACH(const char *, spec, specs)
        if (!add_named(chosen, spec, error))
            return NULL;
    if (specs->len == 0) {
        Compiler *gcc = open_if_usable(GCC_FAMILY.name);
        add_default(chosen, &GCC_FAMILY, gcc ? gcc : open_newest(GCC_FAMILY.name));
        if (both || chosen->len == 0)
            add_default(chosen, &CLANG_FAMILY, open_newest(CLANG_FAMILY.name));
    }
    if (chosen->len > 0)
        return chosen;
    return null_after(
        fail(error, "no compiler here is ready for PGO; 'pktpgo doctor' says what to install"));
}
