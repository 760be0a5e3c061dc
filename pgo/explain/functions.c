/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/functions.h"

#include "base/files.h"
#include "builder/linked.h"
#include "explain/image.h"

/* What changes when other code grows: displacements, offsets into symbols, and padding. */
#define PLACES                                                                                     \
    " +# <.*$|\\+0x[0-9a-f]+(?=>)|-?0x[0-9a-f]+(?=\\(%rip)|^\\t(.*nop|xchg +%ax,%ax|adrp).*\\n"

const char *function_key(const char *program, const char *name)
{
    return kept_printf("%s\n%s", program, name);
}

static void function_free(void *function)
{
    g_string_free(((Function *)function)->code, TRUE);
    g_free(function);
}

static Function *function_for(Functions *functions, const char *program, const char *name)
{
    const char *key = function_key(program, name);
    if (!g_hash_table_contains(functions, key))
        g_hash_table_insert(
            functions, (void *)key,
            g_memdup2(&(Function){program, name, .code = g_string_new(NULL)}, sizeof(Function)));
    return g_hash_table_lookup(functions, key);
}

static gboolean add_program(const Build *build, const char *program, Functions *functions,
                            GError **error)
{
    g_autoptr(Image) image = image_open(kept_path(build->folder.path, program), error);
    g_autofree char *listing = image ? image_disassemble(image, build->variant->compiler->target,
                                                         WORDS("--no-addresses", "-j.text"), error)
                                     : NULL;
    if (!listing)
        return FALSE;
    for (guint i = 0; i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        function_for(functions, program, symbol->function)->bytes += symbol->size;
    }
    g_autoptr(GRegex) places =
        g_regex_new(PLACES, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(places, listing, -1, 0, "", 0, error);
    Function *function = NULL;
    for (char *rest = plain, *line; (line = strsep(&rest, "\n"));)
        if (*line == '<')
            function = function_for(functions, program,
                                    kept_take(g_strndup(line + 1, strcspn(line + 1, ".>"))));
        else if (*line == '\t' && function)
            g_string_append_c(g_string_append(function->code, line + 1), '\n');
    return plain != NULL;
}

static const char *digest_of(const Build *build, const char *program)
{
    g_autoptr(Strings) alone = strings_new();
    strings_add(alone, program);
    return linked_code_digest(build->folder.path, alone);
}

gboolean functions_read(const Build *a, const Build *b, Functions **of_a, Functions **of_b,
                        GError **error)
{
    *of_a = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, function_free);
    *of_b = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, function_free);
    FOR_EACH(const char *, program, a->facts->programs)
        if (strings_contain(b->facts->programs, program) &&
            digest_of(a, program) != digest_of(b, program) &&
            (!add_program(a, kept_text(program), *of_a, error) ||
             !add_program(b, kept_text(program), *of_b, error)))
            return FALSE;
    return TRUE;
}

static void add_differing(Functions *some, Functions *others, gboolean only_lacking, Strings *keys)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, some);
    for (void *key, *function; g_hash_table_iter_next(&each, &key, &function);) {
        const Function *other = g_hash_table_lookup(others, key);
        if (!other || (!only_lacking && !g_string_equal(((Function *)function)->code, other->code)))
            strings_add(keys, key);
    }
}

Strings *functions_differing(Functions *a, Functions *b)
{
    Strings *keys = kept(strings_new());
    add_differing(a, b, FALSE, keys);
    add_differing(b, a, TRUE, keys);
    strings_sort(keys);
    return keys;
}
