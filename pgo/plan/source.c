/* SPDX-License-Identifier: BSD-3-Clause */
#include "plan/source.h"

#include "base/files.h"
#include "base/out.h"
#include "base/stamp.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_READ_BYTES = 8 << 20
};

typedef struct {
    const char *root;
    Fingerprint *print;
    gboolean uses_dpdk;
    GRegex *ignored, *code, *dpdk;
    Strings *linked; /* folders reached through links, each visited once */
} Walk;

/* "pktpgo run . > result.txt" must not make the next run build again. */
static gboolean is_our_output(const struct stat *file)
{
    struct stat ours;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &ours) == 0 && ours.st_dev == file->st_dev && ours.st_ino == file->st_ino)
            return TRUE;
    return FALSE;
}

static void visit_file(Walk *walk, const char *relative, const char *path, goffset size)
{
    fingerprint_text(walk->print, relative);
    if (size > LARGEST_READ_BYTES) {
        fingerprint_file_status(walk->print, path);
        return;
    }
    fingerprint_file(walk->print, path);
    g_autofree char *text = NULL;
    if (!walk->uses_dpdk && g_regex_match(walk->code, relative, 0, NULL) &&
        g_file_get_contents(path, &text, NULL, NULL))
        walk->uses_dpdk = g_regex_match(walk->dpdk, text, 0, NULL);
}

static gboolean holds_sources(Walk *walk, const char *folder)
{
    g_autofree char *build_marker = path_join(folder, "meson-private");
    if (path_is_folder(build_marker) || out_is_one(folder))
        return FALSE;
    if (!g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return TRUE;
    g_autofree char *real = path_resolve(folder);
    const gboolean is_new =
        !strings_contain(walk->linked, real) && !g_str_has_prefix(walk->root, real);
    strings_add_new(walk->linked, real);
    return is_new;
}

static void visit(Walk *walk, const char *relative)
{
    g_autofree char *path = path_join(walk->root, relative);
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode) && !is_our_output(&status))
        visit_file(walk, relative, path, status.st_size);
    if (!S_ISDIR(status.st_mode) || (*relative && !holds_sources(walk, path)))
        return;
    g_autoptr(Strings) names = folder_list(path);
    FOR_EACH(const char *, name, names) {
        g_autofree char *child = path_join(relative, name);
        if (!g_regex_match(walk->ignored, name, 0, NULL))
            visit(walk, child);
    }
}

SourceSurvey source_survey(const char *folder, const Strings *paths)
{
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_OPTIMIZE;
    g_autoptr(GRegex) ignored =
        g_regex_new("^\\.|^pktpgo\\.ini$|^__pycache__$|~$|\\.(md|rst|log|workload|kind|bundle)$",
                    flags, 0, NULL);
    g_autoptr(GRegex) code =
        g_regex_new("\\.(?i:[ch](c|h|pp|xx|\\+\\+)?|in|build)$", flags, 0, NULL);
    g_autoptr(GRegex) dpdk =
        g_regex_new("include\\s*[<\"]([^>\"\\n]*/)?rte_\\w+\\.h|'libdpdk'", flags, 0, NULL);
    g_autoptr(Strings) linked = strings_new();
    Walk walk = {folder, fingerprint_new(), FALSE, ignored, code, dpdk, linked};
    FOR_EACH(const char *, path, paths)
        visit(&walk, path);
    if (paths->len == 0)
        visit(&walk, "");
    return (SourceSurvey){fingerprint_finish(walk.print), walk.uses_dpdk};
}
