/* SPDX-License-Identifier: BSD-3-Clause */
/* What Meson's tests of the compiler depend on. Meson itself keeps no list of that. */
#include "builder/meson.h"

#include "base/files.h"
#include "toolchain/dependence.h"

#include <sys/mman.h>

/* GCC takes a space for the end of this path, so the file cannot be in the user's folder. */
static const char *path_of(Trace trace)
{
    return kept_printf("/proc/%d/fd/%d", (int)getpid(), trace);
}

Trace meson_trace_probes(Strings *setenv)
{
    const Trace trace = memfd_create("probed", MFD_CLOEXEC);
    strings_addf(setenv, "SUNPRO_DEPENDENCIES=%s", path_of(trace));
    strings_addf(setenv, "CC_PRINT_HEADERS_FILE=%s", path_of(trace));
    strings_add(setenv, "CC_PRINT_HEADERS=1");
    return trace;
}

/* Adds the first group of each match in a file. */
static void add_matches(Strings *found, const char *path, const char *pattern)
{
    g_autofree char *text = file_text_from(path, 0);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
}

/* Clang writes a path to a line, and GCC a rule for Make. */
static void add_headers(Trace trace, Inputs *read)
{
    g_autoptr(Strings) headers = strings_new();
    add_matches(headers, path_of(trace), "((?<=^)/.*|(?<= )/(?:\\\\.|\\S)+)");
    FOR_EACH(const char *, header, headers) {
        g_auto(GStrv) parts = g_strsplit(header, "\\", -1);
        inputs_add_file(read, kept_take(g_strjoinv("", parts)));
    }
}

/* Beside the linker's own, any folder that a script or an option names may have been searched. */
static Strings *library_folders(const BuildFolder *folder)
{
    Strings *folders = strings_new();
    g_autoptr(json_t) scripts = meson_introspect(folder, "buildsystem_files");
    JSON_FOR_EACH(script, scripts)
        add_matches(folders, json_string_value(script), "'(?:-L)?(/[^'\\n]+)'");
    add_matches(folders, kept_printf("%s/meson-private/cmd_line.txt", folder->path),
                "(/[^'\",\\n]+)");
    add_matches(folders, kept_printf("%s/meson-logs/meson-log.txt", folder->path), " -L(/\\S+)");
    strings_add_all(folders, strings_vector(compiler_library_folders(folder->variant->compiler)));
    return folders;
}

void meson_add_probed(const BuildFolder *folder, Trace trace, Inputs *read)
{
    const char *log = kept_printf("%s/meson-logs/meson-log.txt", folder->path);
    g_autoptr(Strings) libraries = strings_new();
    g_autoptr(Strings) programs = strings_new();
    g_autoptr(Strings) path = strings_new();
    g_autoptr(Strings) folders = library_folders(folder);
    add_headers(trace, read);
    add_matches(libraries, log, "Library (\\S+) found: NO");
    add_matches(programs, log, "Program ([^/\\s]+) found: NO");
    strings_add_split(path, g_getenv("PATH") ? g_getenv("PATH") : "", ":");
    FOR_EACH(const char *, library, libraries)
        FOR_EACH(const char *, place, folders) {
            inputs_add_file(read, kept_printf("%s/lib%s.a", place, library));
            inputs_add_file(read, kept_printf("%s/lib%s.so", place, library));
        }
    FOR_EACH(const char *, program, programs)
        FOR_EACH(const char *, place, path)
            inputs_add_file(
                read, kept_take(g_canonicalize_filename(program, kept_take(path_resolve(place)))));
}
