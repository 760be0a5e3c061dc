/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/padding.h"

#include "base/files.h"

enum {
    SMALLEST_PAD = 16,
    LARGEST_PAD = 2048
};

static char *pad_path(const Out *out, const Compiler *compiler, guint bytes)
{
    return out_path(out, "work/padding/%s-%s/%u.o", compiler->name, compiler->version, bytes);
}

/* It is C, so that the compiler marks the object as it marks the project's own. Linkers group hot
 * code apart, so each group gets its share; "R" keeps the padding from --gc-sections. */
static char *pad_source(guint bytes)
{
    GString *source = g_string_new(NULL);
    for (const char *const *group = WORDS("text", "text.hot", "text.startup"); *group; group++)
        g_string_append_printf(source,
                               "__asm__(\".pushsection .%s.pad,\\\"axR\\\",%%progbits\\n"
                               ".balign 16\\n.skip %u\\n.popsection\");\n",
                               *group, bytes);
    return g_string_free(source, FALSE);
}

gboolean padding_prepare(const Out *out, const Compiler *compiler, const char *log, GError **error)
{
    for (guint bytes = SMALLEST_PAD; bytes <= LARGEST_PAD; bytes *= 2) {
        g_autofree char *object = pad_path(out, compiler, bytes);
        if (path_is_file(object))
            continue;
        g_autofree char *file = g_strconcat(object, ".c", NULL);
        g_autofree char *unfinished = g_strconcat(object, ".new", NULL);
        g_autofree char *source = pad_source(bytes);
        if (!file_write(file, source, -1, error) ||
            !compiler_run(compiler, WORDS("-fno-lto", "-w", "-c", file, "-o", unfinished), NULL,
                          log, error) ||
            !file_copy(unfinished, object, error))
            return FALSE;
    }
    return TRUE;
}

void padding_add(const Out *out, const Compiler *compiler, GRand *random, Strings *command)
{
    for (guint bytes = SMALLEST_PAD; bytes <= LARGEST_PAD; bytes *= 2)
        if (g_rand_boolean(random))
            g_ptr_array_add(command, pad_path(out, compiler, bytes));
}
