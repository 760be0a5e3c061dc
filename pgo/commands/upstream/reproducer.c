/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/reproducer.h"

#include "base/files.h"
#include "base/installation.h"

#include <sys/stat.h>

static gboolean read_piece(const char *name, char **text, GError **error)
{
    return g_file_get_contents(kept_printf("%s/probes/%s", installation_support(), name), text,
                               NULL, error) ||
           fail_within(error, "a part of pktpgo is missing, so install it again: ");
}

/* Without the lines for the licence and the linter, which the whole has once. */
static const char *body_of(char *piece)
{
    while (g_regex_match_simple("^(/\\*|#) (SPDX|shellcheck).*\n", piece, G_REGEX_RAW, 0))
        piece = strchr(piece, '\n') + 1;
    return g_strchomp(piece);
}

static const char *compose_test(const Question *question, GError **error)
{
    g_autofree char *frame = NULL, *copy = NULL;
    if (!read_piece("test.c", &frame, error) ||
        !read_piece(kept_printf("copies/%s.c", question->probe->copy), &copy, error))
        return NULL;
    GString *test = g_string_new(frame);
    g_string_replace(test, "#include \"sizes.h\"", sizes_to_c(question->sizes), 1);
    g_string_replace(test, "#include \"copy.c\"", body_of(copy), 1);
    g_string_replace(test, "SECOND", kept_printf("%u", question->sizes->second), 0);
    return kept_take(g_string_free(test, FALSE));
}

/* A function stands above those that use it, so one pass from the end finds all that are needed. */
static const char *functions_used(const char *library, const char *check)
{
    g_auto(GStrv) paragraphs = g_strsplit(library, "\n\n", -1);
    g_autoptr(GString) users = g_string_new(check);
    GString *used = g_string_new(NULL);
    for (guint i = g_strv_length(paragraphs); i-- > 0;) {
        g_autofree char *name = text_match(paragraphs[i], "^(\\w+)\\(\\)");
        if (!name || !kept_take(text_match(users->str, kept_printf("^[^#\\n]*\\b(%s)\\b", name))))
            continue;
        g_string_append_printf(users, "\n%s", paragraphs[i]);
        g_string_prepend(g_string_prepend(used, "\n\n"), g_strchomp(paragraphs[i]));
    }
    return kept_take(g_strchomp(g_string_free(used, FALSE)));
}

static void add_default(GString *settings, const char *variable, const ProbedCompiler *probed)
{
    g_autofree char *quoted = g_shell_quote(probed->command);
    g_string_append_printf(settings, "[ \"$%s\" ] || %s=%s\n", variable, variable, quoted);
}

static const char *settings_for(const Question *question, const ProbedCompiler *probed,
                                const char *check)
{
    GString *settings = g_string_new(NULL);
    add_default(settings, "CC", probed);
    if (question->older)
        add_default(settings, "OLD_CC", question->older);
    g_string_append_printf(settings, "flags=%s", kept_take(g_shell_quote(question->flags)));
    if (strstr(check, "$top"))
        g_string_append_printf(settings, " top=%u", question->sizes->top);
    if (strstr(check, "$second"))
        g_string_append_printf(settings, " second=%u", question->sizes->second);
    if (strstr(check, "$fortify"))
        g_string_append_printf(settings, " fortify=%u", question->fortify);
    return kept_take(g_string_free(settings, FALSE));
}

static const char *compose_script(const Question *question, const ProbedCompiler *probed,
                                  const char *test, GError **error)
{
    g_autofree char *frame = NULL, *library = NULL, *check = NULL;
    if (!read_piece("repro.sh", &frame, error) || !read_piece("functions.sh", &library, error) ||
        !read_piece(kept_printf("checks/%s.sh", question->probe->check), &check, error))
        return NULL;
    GString *script = g_string_new(frame);
    g_string_replace(script, "@TITLE@", question->title, 1);
    g_string_replace(script, "# @FUNCTIONS@", functions_used(library, check), 1);
    g_string_replace(script, "@TEST@\n", test, 1);
    g_string_replace(script, "# @CHECK@", body_of(check), 1);
    g_string_replace(script, "# @SETTINGS@", settings_for(question, probed, check), 1);
    return kept_take(g_string_free(script, FALSE));
}

gboolean reproducer_write(const Question *question, const ProbedCompiler *probed,
                          const char *folder, GError **error)
{
    const char *test = compose_test(question, error);
    const char *script = test ? compose_script(question, probed, test, error) : NULL;
    const char *script_path = kept_path(folder, "repro.sh");
    return script && file_write(kept_path(folder, "test.c"), test, -1, error) &&
           file_write(script_path, script, -1, error) &&
           (chmod(script_path, 0755) == 0 || fail_on_path(error, "change", script_path));
}
