/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/reproducer.h"

#include "base/files.h"
#include "base/installation.h"

#include <string.h>
#include <sys/stat.h>

static char *read_piece(const char *folder, const char *name, const char *ending, GError **error)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    g_autofree char *path = path_join(installation_support(), "probes", folder, file);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        g_prefix_error(error, "a part of pktpgo is missing, so install it again: ");
    return text;
}

/* Without the lines for the licence and the linter, which the whole has once. */
static const char *body_of(char *piece)
{
    while (g_regex_match_simple("^(/\\*|#) (SPDX|shellcheck).*\n", piece, G_REGEX_RAW, 0))
        piece = strchr(piece, '\n') + 1;
    return g_strchomp(piece);
}

static char *compose_test(const Question *question, GError **error)
{
    g_autofree char *frame = read_piece(".", "test", ".c", error);
    g_autofree char *copy = frame ? read_piece("copies", question->probe->copy, ".c", error) : NULL;
    if (!copy)
        return NULL;
    g_autofree char *sizes = sizes_to_c(question->sizes);
    g_autofree char *second = question_words(question, "{second}");
    GString *test = g_string_new(frame);
    g_string_replace(test, "#include \"sizes.h\"", sizes, 1);
    g_string_replace(test, "#include \"copy.c\"", body_of(copy), 1);
    g_string_replace(test, "SECOND", second, 0);
    return g_string_free(test, FALSE);
}

/* A function stands above those that use it, so one pass from the end finds all that are needed. */
static char *functions_used(const char *library, const char *check)
{
    g_auto(GStrv) paragraphs = g_strsplit(library, "\n\n", -1);
    g_autoptr(GString) users = g_string_new(check);
    GString *used = g_string_new(NULL);
    for (guint i = g_strv_length(paragraphs); i-- > 0;) {
        g_autofree char *name = text_match(paragraphs[i], "^(\\w+)\\(\\)");
        g_autofree char *call = g_strdup_printf("^[^#\\n]*\\b(%s)\\b", name ? name : "$^");
        g_autofree char *found = name ? text_match(users->str, call) : NULL;
        if (!found)
            continue;
        g_string_append_printf(users, "\n%s", paragraphs[i]);
        g_string_prepend(g_string_prepend(used, "\n\n"), g_strchomp(paragraphs[i]));
    }
    return g_strchomp(g_string_free(used, FALSE));
}

static void add_default(GString *settings, const char *variable, const ProbedCompiler *probed)
{
    g_autofree char *quoted = g_shell_quote(probed->command);
    g_string_append_printf(settings, "[ \"$%s\" ] || %s=%s\n", variable, variable, quoted);
}

static char *settings_for(const Question *question, const ProbedCompiler *probed, const char *check)
{
    GString *settings = g_string_new(NULL);
    add_default(settings, "CC", probed);
    if (question->older)
        add_default(settings, "OLD_CC", question->older);
    g_autofree char *flags = g_shell_quote(question->flags);
    g_string_append_printf(settings, "flags=%s", flags);
    if (strstr(check, "$top"))
        g_string_append_printf(settings, " top=%u", sizes_ranked(question->sizes, 0));
    if (strstr(check, "$second"))
        g_string_append_printf(settings, " second=%u", sizes_ranked(question->sizes, 1));
    if (strstr(check, "$fortify"))
        g_string_append_printf(settings, " fortify=%u", question->fortify);
    return g_string_free(settings, FALSE);
}

static char *compose_script(const Question *question, const ProbedCompiler *probed, char *test,
                            GError **error)
{
    const Probe *probe = question->probe;
    g_autofree char *frame = read_piece(".", "repro", ".sh", error);
    g_autofree char *library = frame ? read_piece(".", "functions", ".sh", error) : NULL;
    g_autofree char *check =
        library ? read_piece("checks", probe->check ? probe->check : probe->name, ".sh", error)
                : NULL;
    if (!check)
        return NULL;
    g_autofree char *title = question_words(question, probe->title);
    g_autofree char *functions = functions_used(library, check);
    g_autofree char *settings = settings_for(question, probed, check);
    GString *script = g_string_new(frame);
    g_string_replace(script, "@TITLE@", title, 1);
    g_string_replace(script, "# @FUNCTIONS@", functions, 1);
    g_string_replace(script, "@TEST@\n", test, 1);
    g_string_replace(script, "# @CHECK@", body_of(check), 1);
    g_string_replace(script, "# @SETTINGS@", settings, 1);
    return g_string_free(script, FALSE);
}

gboolean reproducer_write(const Question *question, const ProbedCompiler *probed,
                          const char *folder, GError **error)
{
    g_autofree char *test = compose_test(question, error);
    g_autofree char *script = test ? compose_script(question, probed, test, error) : NULL;
    g_autofree char *test_path = path_join(folder, "test.c");
    g_autofree char *script_path = path_join(folder, "repro.sh");
    return script && file_write(test_path, test, -1, error) &&
           file_write(script_path, script, -1, error) &&
           (chmod(script_path, 0755) == 0 || fail_on_path(error, "change", script_path));
}
