/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/rival.h"

#include "base/files.h"
#include "toolchain/compiler.h"

static guint number_of(const char *text, const char *macro)
{
    g_autofree char *digits = text_match(text, kept_printf("^#define %s (\\d+)", macro));
    return digits ? (guint)g_ascii_strtoull(digits, NULL, 10) : 0;
}

/* A source tree knows best, since its headers may be used with an installed DPDK's settings. */
static const char *version_of(const char *text, const char *header)
{
    g_autofree char *tree = text_match(header, "^(.*)/lib/eal/\\w+/include/rte_memcpy\\.h$");
    g_autofree char *stated = tree ? file_text_from(kept_path(tree, "VERSION"), 0) : NULL;
    if (stated && *stated)
        return kept_take(text_match(stated, "^\\s*([\\w.+-]+)"));
    return number_of(text, "RTE_VER_YEAR")
               ? kept_printf("%u.%02u.%u", number_of(text, "RTE_VER_YEAR"),
                             number_of(text, "RTE_VER_MONTH"), number_of(text, "RTE_VER_MINOR"))
               : NULL;
}

/* Each rte_movN that fits a register is one move. */
static guint vector_bytes(const char *text)
{
    for (guint bytes = 64; bytes >= 16; bytes /= 2)
        if (kept_take(
                text_match(text, kept_printf("\\b(rte_mov%u)\\s*\\([^)]*\\)\\s*\\{[^}]*%s", bytes,
                                             bytes > 16 ? kept_printf("_mm%u_", 8 * bytes)
                                                        : "(_mm_|vld1q|__uint128_t)"))))
            return bytes;
    return 0;
}

RteMemcpy *rival_describe(const Builder *builder, const Build *build, const char *source,
                          const char *header)
{
    g_autoptr(Strings) question = builder->flags_of(&build->folder, source);
    strings_add_all(question, strings_vector(build->variant->settings->flags));
    strings_add_all(question, WORDS("-w", "-E", "-P", "-dD", source));
    g_autofree char *output =
        compiler_output(build->variant->compiler, strings_vector(question), NULL);
    g_autofree char *text = output ? g_utf8_make_valid(output, -1) : NULL;
    return text ? KEPT(RteMemcpy, version_of(text, header), vector_bytes(text)) : NULL;
}
