/* SPDX-License-Identifier: BSD-3-Clause */
/* Finding calls of rte_memcpy in a text, and replacing them. */
#include "revisions/rewrite.h"

#include "cmocka_all.h"

static void assert_becomes(const char *before, Rewriting how, const char *after)
{
    const CallFile *file = calls_find("a.c", before);
    assert_string_equal(kept_take(rewrite_to_memcpy(file, file->calls, how)), after);
}

TEST(only_calls_are_calls)
{
    const CallFile *file =
        calls_find("a.c", "/* rte_memcpy(a) */ // rte_memcpy(b) \\\n"
                          "rte_memcpy(c)\n"
                          "void *\nrte_memcpy(void *, const void *, size_t);\n"
                          "#define rte_memcpy(a, b, c) other(a, b, c)\n"
                          "x = '\"'; s = \"rte_memcpy(\\\"\"; f = rte_memcpy;\n"
                          "my_rte_memcpy(a); rte_memcpy_aligned(a); p->rte_memcpy(a);\n"
                          "n = 1'000; (void)rte_memcpy (a, f(b, ')'),\n"
                          "    2 * sizeof(struct x) + LENGTH);\n"
                          "#define COPY(a) \\\r\n"
                          "    rte_memcpy(a, b, n)\n");
    assert_int_equal(file->calls->len, 2);
    const Call *first = file->calls->pdata[0], *second = file->calls->pdata[1];
    assert_int_equal(first->facts->line, 8);
    assert_int_equal(first->last_line, 9);
    assert_true(first->has_fixed_size && !first->facts->in_macro);
    assert_true(!second->has_fixed_size && second->facts->in_macro);
}

TEST(aligned_lines_follow_the_bracket)
{
    assert_becomes("#include <string.h>\n"
                   "\trte_memcpy(a,\n\t\t   b,\n\t\t   c);\n"
                   "\trte_memcpy(a,\n\t\tb, c);\n"
                   "    rte_memcpy(f(a,\n                 b), c,\n               d);\n",
                   REWRITE_TIDILY,
                   "#include <string.h>\n"
                   "\tmemcpy(a,\n\t       b,\n\t       c);\n"
                   "\tmemcpy(a,\n\t\tb, c);\n"
                   "    memcpy(f(a,\n             b), c,\n           d);\n");
}

TEST(backslashes_keep_their_column)
{
    assert_becomes("#include <string.h>\n#define A \\\n  rte_memcpy(a, b, c);   \\\n"
                   "\trte_memcpy(a,b,c);\t\\\n  rte_memcpy(a, b, c); \\\n  x\n",
                   REWRITE_TIDILY,
                   "#include <string.h>\n#define A \\\n  memcpy(a, b, c);       \\\n"
                   "\tmemcpy(a,b,c);\t\t\\\n  memcpy(a, b, c); \\\n  x\n");
}

TEST(includes_are_put_right)
{
    const char *usual =
        "#include <stdio.h>\n#include <unistd.h>\n\n#include <rte_memcpy.h>\n\nrte_memcpy(a);\n";
    assert_becomes(usual, REWRITE_TIDILY,
                   "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n\nmemcpy(a);\n");
    assert_becomes(usual, REWRITE_FOR_TRIAL,
                   "#include <stdio.h>\n#include <string.h>\n#line 2\n#include <unistd.h>\n\n"
                   "#include <rte_memcpy.h>\n\nmemcpy(a);\n");
    assert_becomes(
        "#include \"config.h\"\r\n#if X\r\n#include <string.h>\r\n#endif\r\n"
        "#include <rte_memcpy.h>\r\nrte_mov16(a); rte_memcpy(a);\r\n",
        REWRITE_TIDILY,
        "#include \"config.h\"\r\n#if X\r\n#include <string.h>\r\n#endif\r\n#include <string.h>\r\n"
        "#include <rte_memcpy.h>\r\nrte_mov16(a); memcpy(a);\r\n");
    assert_becomes(
        "/* A\n * header. */\n#ifndef A\n#define A\nrte_memcpy(a);\n#endif\n", REWRITE_TIDILY,
        "/* A\n * header. */\n#ifndef A\n#define A\n#include <string.h>\nmemcpy(a);\n#endif\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_calls_are_calls),
        cmocka_unit_test(aligned_lines_follow_the_bracket),
        cmocka_unit_test(backslashes_keep_their_column),
        cmocka_unit_test(includes_are_put_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
