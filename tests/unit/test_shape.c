/* SPDX-License-Identifier: BSD-3-Clause */
/* Tells what kind of code a copy became, in libraries that real compilers make. */
#include "base/files.h"
#include "base/process.h"
#include "explain/shape.h"
#include "toolchain/family.h"

#include "cmocka_all.h"

#include <string.h>
#include <unistd.h>

static const char *source;
static char *library;

static void compile(const char *command)
{
    g_autoptr(Strings) words = strings_new();
    strings_add_split(words, command, " ");
    g_autofree char *compiler = g_find_program_in_path(words->pdata[0]);
    if (!compiler) {
        print_message("%s is not installed\n", (char *)words->pdata[0]);
        skip();
    }
    strings_add_all(words,
                    WORDS("-O2", "-U_FORTIFY_SOURCE", "-fPIC", "-shared", source, "-o", library));
    g_autoptr(GError) error = NULL;
    g_autofree char *output = process_output(strings_vector(words), &error);
    assert_string_equal(output ? "" : error->message, "");
}

static Site *site_of(const char *kind)
{
    g_autofree char *text = file_text_from(source, 0);
    g_autofree char *mark = g_strdup_printf("kind: %s ", kind);
    const char *end = strstr(text, mark);
    assert_non_null(end);
    guint line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    Site *site = KEPT(Site, source, .line = line, .last_line = line, .sizes = kept_list());
    histogram_record(site->sizes, 60, 5);
    histogram_record(site->sizes, 64, 5);
    return site;
}

/* Takes pairs of a kind and its summary. */
static void expect(const char *target, const char *command, const char *const *pairs)
{
    compile(command);
    g_autoptr(Image) image = image_open(library, NULL);
    assert_true(image && (image->debug = debug_open(library, NULL)));
    for (; *pairs; pairs += 2) {
        Site *site = site_of(pairs[0]);
        GPtrArray *sites = kept_list();
        g_ptr_array_add(sites, site);
        g_autoptr(Code) code = code_read(image, target, sites, NULL);
        assert_non_null(code);
        Excerpt *excerpt = excerpt_new(code, site, NULL);
        const Shape shape = shape_of(excerpt, site->sizes);
        const Emitted *emitted = shape_describe(&shape);
        const char *listing = excerpt_listing(excerpt, 100);
        if (!g_str_equal(emitted->summary, pairs[1]))
            print_error("%s, %s:\n%s\n", command, pairs[0], listing);
        assert_string_equal(emitted->summary, pairs[1]);
    }
}

#define EVERY_KIND                                                                                 \
    WORDS("any", "libc call", "tail", "libc call", "constant", "16-byte vector moves", "word",     \
          "scalar moves", "blocks", "16-byte vector moves, a loop", "repeated",                    \
          "16-byte vector moves", "guarded", "guard on 60, 16-byte vector moves, libc call",       \
          "offset", "guard on 60, 16-byte vector moves, libc call", "checked",                     \
          "checked libc call", "helper", "call of a helper", "pointer", "call through a pointer",  \
          "removed", "cannot tell", "global", "16-byte vector moves", "conditional",               \
          "16-byte vector moves", "cases", "16-byte vector moves", "appended", "libc call")
#define X86 "x86_64-linux-gnu"

TEST(every_kind_from_gcc)
{
    expect(X86, X86 "-gcc -g1", EVERY_KIND);
    expect(X86, X86 "-gcc -g -fno-plt -fcf-protection", EVERY_KIND);
}

TEST(every_kind_from_clang)
{
    expect(X86, "clang-19 -g1", EVERY_KIND);
    expect(X86, "clang-19 -gdwarf-4 -fuse-ld=lld", EVERY_KIND);
}

TEST(every_kind_for_arm)
{
    expect("aarch64-linux-gnu", "aarch64-linux-gnu-gcc -g1", EVERY_KIND);
}

TEST(expansions_in_place)
{
    expect(X86, X86 "-gcc -g1 -mstringop-strategy=rep_byte", WORDS("any", "rep movs"));
    expect(X86, X86 "-gcc -g1 -mstringop-strategy=byte_loop", WORDS("any", "scalar moves, a loop"));
    expect(X86, "clang-19 -g1 -mavx2", WORDS("constant", "32-byte vector moves"));
    expect(X86, "clang-19 -g1 -mavx512f", WORDS("constant", "64-byte vector moves"));
}

TEST(a_file_without_symbols_or_lines_says_so)
{
    g_autoptr(GError) stripped = NULL;
    compile("gcc -g1 -s");
    assert_null(image_open(library, &stripped));
    assert_non_null(strstr(stripped->message, "is stripped"));

    g_autoptr(GError) bare = NULL;
    compile("gcc -g0");
    g_autoptr(Image) image = image_open(library, NULL);
    assert_null(debug_open(image->path, &bare));
    assert_non_null(strstr(bare->message, "has no debug information"));
}

static void expect_why(const Family *family, guint size, double share, double calls,
                       const char *words)
{
    g_autofree char *why = family->why_unguarded(size, share, calls);
    assert_true(words ? why && strstr(why, words) : !why);
}

TEST(why_a_size_gets_no_guard)
{
    expect_why(&CLANG_FAMILY, 60, 1, 1e6, "records 60 only as 33-63");
    expect_why(&CLANG_FAMILY, 9, 1, 1e6, "only as 9-15");
    expect_why(&CLANG_FAMILY, 1500, 1, 1e6, "513 or more");
    expect_why(&CLANG_FAMILY, 256, 1, 1e6, "up to 128");
    expect_why(&CLANG_FAMILY, 64, 0.3, 1e6, "the commonest has 30%");
    expect_why(&CLANG_FAMILY, 7, 1, 999, "1000 calls");
    expect_why(&CLANG_FAMILY, 128, 0.4, 1000, NULL);
    expect_why(&GCC_FAMILY, 60, 0.4, 1e6, "the commonest has 40%");
    expect_why(&GCC_FAMILY, 1500, 1, 1e6, "too many");
    expect_why(&GCC_FAMILY, 60, 0.5, 10, NULL);
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_dir_make_tmp("pktpgo-test-XXXXXX", NULL);
    g_autofree char *path = path_resolve(argv[argc - 1]);
    source = path;
    /* Clang would name a source below the current folder by a relative path. */
    if (chdir(folder) != 0)
        return 1;
    library = path_join(folder, "kinds.so");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_from_gcc),
        cmocka_unit_test(every_kind_from_clang),
        cmocka_unit_test(every_kind_for_arm),
        cmocka_unit_test(expansions_in_place),
        cmocka_unit_test(a_file_without_symbols_or_lines_says_so),
        cmocka_unit_test(why_a_size_gets_no_guard),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    folder_remove(folder, NULL);
    g_free(library);
    return failed;
}
