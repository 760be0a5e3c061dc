/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/named_inputs.h"

#include "base/file_state.h"
#include "base/files.h"

#include <sys/stat.h>

enum {
    DEEPEST_SCRIPT = 4,
    LARGEST_SCRIPT_BYTES = 64 << 10,
    MOST_FOLDERS = 16
};

#define SEPARATORS ";&|<>()`=,:"

typedef struct {
    Inputs *inputs;
    Strings *folders; /* that a relative path may start from, after a cd for all we know */
    GHashTable *seen;
    guint in_tool; /* reading a script from PATH, whose folders are a whole installation */
} Scan;

static void scan_text(Scan *scan, const char *text, guint depth, gboolean is_code);

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static void scan_file(Scan *scan, const char *path, guint depth)
{
    inputs_add_file(scan->inputs, path);
    if (depth >= DEEPEST_SCRIPT || file_size(path) > LARGEST_SCRIPT_BYTES)
        return;
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL) || strlen(text) < size)
        return;
    const gboolean is_code =
        g_str_has_prefix(text, "#!") || matches("\\.((ba)?sh|py|pl|lua|mk)$", path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (scan->folders->len < MOST_FOLDERS)
        strings_add_new(scan->folders, folder);
    if (is_code ||
        matches("\\.(txt|li?st|cfg|conf|ini|json|ya?ml|toml|xml|cli|cmd|rsp|args)$", path))
        scan_text(scan, text, depth + 1, is_code);
}

/* These hold everybody's files, and a word that names one means something else. */
static gboolean is_too_wide(const Scan *scan, const char *path, const struct stat *status)
{
    const char *start = scan->folders->pdata[0];
    return status->st_mode & S_ISVTX || g_str_equal(path, g_get_home_dir()) ||
           (path_is_within(start, path) && !g_str_equal(start, path)) ||
           matches(
               "^(/usr(/local)?)?/?(|s?bin|lib\\w*(/\\w+-linux-\\w+)?|share|etc|var|opt|home|mnt)$",
               path);
}

static void scan_path(Scan *scan, const char *given, guint depth)
{
    struct stat status;
    if (!given || stat(given, &status) != 0 || (scan->in_tool && S_ISDIR(status.st_mode)))
        return;
    g_autofree char *path =
        strstr(given, "..") ? path_resolve(given) : g_canonicalize_filename(given, NULL);
    if (matches("^/(proc|sys|dev(?!/shm/)|run)(/|$)", path) ||
        !g_hash_table_add(scan->seen, g_strdup(path)))
        return;
    if (S_ISREG(status.st_mode))
        scan_file(scan, path, depth);
    if (S_ISDIR(status.st_mode) && scan->folders->len < MOST_FOLDERS)
        strings_add_new(scan->folders, path);
    if (S_ISDIR(status.st_mode) && !is_too_wide(scan, path, &status))
        inputs_add_folder(scan->inputs, path);
}

static void scan_pattern(Scan *scan, const char *folder, const char *word, guint depth)
{
    g_autofree char *pattern = path_join(folder, word);
    g_autoptr(Strings) paths = path_expand(pattern);
    FOR_EACH(const char *, path, paths)
        scan_path(scan, path, depth);
}

/* The shell sets some anew each time. */
static void add_variable(const Scan *scan, const char *name)
{
    if (!matches("^(\\d+|_|(OLD)?PWD|SHLVL)$", name))
        inputs_add_variable(scan->inputs, name);
}

static void scan_tool(Scan *scan, const char *program, guint depth)
{
    scan->in_tool++;
    scan_path(scan, program, depth);
    scan->in_tool--;
}

/* An absolute path may be the end of one, as in "$(pwd)/FILE". */
static void scan_word(Scan *scan, const char *word, guint depth, gboolean is_code)
{
    if (!matches(!is_code ? "\\w[./]\\w" : depth > 0 ? "[[:alnum:]]" : "[^/]", word))
        return;
    if (is_code &&
        (g_getenv(word) || matches("^[A-Z][A-Z0-9_]+$", word))) /* as in getenv("NAME") */
        add_variable(scan, word);
    g_autofree char *program = is_code && !strchr(word, '/') ? g_find_program_in_path(word) : NULL;
    if (program && g_str_has_prefix(program, "/usr/"))
        inputs_add_file(scan->inputs, program);
    else if (program)
        scan_tool(scan, program, depth);
    if (*word == '/' || g_str_has_prefix(word, "~/"))
        scan_pattern(scan, *word == '~' ? g_get_home_dir() : "/", word + 1, depth);
    for (guint i = 0; i < scan->folders->len; i++)
        scan_pattern(scan, scan->folders->pdata[i], word, depth);
    if (*word == '@' || *word == '-') /* @FILE, -rFILE, and ${NAME:-FILE} */
        scan_word(scan, word + 1, depth, is_code);
    if (*word == '-' && g_ascii_isalpha(word[1]))
        scan_word(scan, word + 2, depth, FALSE);
}

/* One that the shell sets itself may be anything, but alone it is not taken for every file. */
static gboolean put_variable(const GMatchInfo *match, GString *text, void *scan)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    add_variable(scan, name);
    int end = 0;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    const char *value =
        g_str_equal(name, "PWD") ? ((Scan *)scan)->folders->pdata[0] : g_getenv(name);
    const char *rest = g_match_info_get_string(match) + end;
    g_string_append(text, value ? value : *rest && strchr("._-", *rest) ? "*" : "");
    return FALSE;
}

static void scan_text(Scan *scan, const char *text, guint depth, gboolean is_code)
{
    g_autoptr(GRegex) variable = g_regex_new("\\$\\{?(\\w+)\\}?", G_REGEX_RAW, 0, NULL);
    g_autofree char *filled =
        g_regex_replace_eval(variable, text, -1, 0, 0, put_variable, scan, NULL);
    g_autoptr(Strings) words = strings_new();
    g_auto(GStrv) lines = g_strsplit(filled, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) quoted = NULL;
        g_shell_parse_argv(*line, NULL, &quoted, NULL);
        for (char **word = quoted; word && *word; word++) {
            strings_add_new(words, *word);
            strings_add_split(words, *word, SEPARATORS);
        }
    }
    strings_add_split(words, filled, SEPARATORS " \t\r\n'\"{}");
    FOR_EACH(const char *, word, words)
        scan_word(scan, word, depth, is_code);
}

static void scan_from(Inputs *inputs, const char *folder, const char *command, const char *program)
{
    g_autoptr(Strings) folders = strings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = {inputs, folders, .seen = seen};
    strings_add(folders, folder);
    if (command)
        scan_text(&scan, command, 0, TRUE);
    else
        scan_path(&scan, program, 0);
}

void inputs_add_named(Inputs *inputs, const char *command, const char *folder)
{
    scan_from(inputs, folder, command, NULL);
}

void inputs_add_listed(Inputs *inputs, const Strings *listed)
{
    FOR_EACH(const char *, item, listed) {
        if (*item == '$') {
            inputs_add_variable(inputs, item + 1);
            continue;
        }
        g_autoptr(Strings) paths = path_expand(item);
        FOR_EACH(const char *, path, paths) {
            g_autoptr(Strings) files = folder_walk(path);
            strings_add(files, path);
            FOR_EACH(const char *, file, files)
                inputs_add_file(inputs, file);
        }
    }
}

void inputs_add_tool(Inputs *inputs, const char *program)
{
    g_autofree char *path = program ? g_find_program_in_path(program) : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    if (path)
        scan_from(inputs, folder, NULL, path);
}
