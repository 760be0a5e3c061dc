/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/migrate/counting.h"

#include "base/files.h"
#include "base/installation.h"
#include "revisions/checkout.h"
#include "stages/measure.h"

#include <stdlib.h>

#define NAME "counting"
/* Goes into the program with each call that is compiled; wrappers/calls/count.h has the rest. */
#define MARK "pktpgo-call-"

static gboolean write_header(const Migrating *migrating, const char *path, const char *counts,
                             GError **error)
{
    g_autoptr(GString) text = g_string_new("#pragma once\n#pragma GCC system_header\n");
    g_string_append_printf(text, "#define PKTPGO_COUNTS \"%s\"\n#define PKTPGO_CALLS %u\n",
                           kept_take(g_strescape(counts, NULL)), migrating->calls->len);
    g_string_append_printf(text, "#include \"%s/wrappers/calls/count.h\"\n",
                           installation_support());
    for (guint i = 0; i < migrating->calls->len; i++)
        g_string_append_printf(text,
                               "#define PKTPGO_CALL_%u(...) "
                               "(pktpgo_count(%u, \"" MARK "%u;\"), rte_memcpy(__VA_ARGS__))\n",
                               i, i, i);
    return file_write(path, text->str, -1, error);
}

static const Source *make_source(const Migrating *migrating, const char *counts, GError **error)
{
    const char *header = kept_printf("%s.h", counts);
    const char *clone = migrating_clone(migrating, NAME, error);
    if (!clone || !write_header(migrating, header, counts, error))
        return NULL;
    FOR_EACH(const Call *, call, migrating->calls) {
        g_autofree char *text = call == call->file->calls->pdata[0]
                                    ? rewrite_to_count(call->file, migrating->calls, header)
                                    : NULL;
        if (text && !migrating_write(migrating, clone, call->file, text, error))
            return NULL;
    }
    return migrating_survey(migrating, NAME, checkout_record(clone, NAME, NULL, error), error);
}

static void note_built(const Migrating *migrating, const char *program)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(program, FALSE, NULL);
    const char *at = file ? g_mapped_file_get_contents(file) : NULL;
    const char *end = at ? at + g_mapped_file_get_length(file) : NULL;
    while (at && (at = memmem(at, (gsize)(end - at), MARK, strlen(MARK)))) {
        const gulong index = strtoul(at += strlen(MARK), NULL, 10);
        if (index < migrating->calls->len)
            ((Call *)migrating->calls->pdata[index])->facts->is_built = TRUE;
    }
}

static gboolean count(const Migrating *migrating, const Build *build, const char *path,
                      GError **error)
{
    gsize size = migrating->calls->len * sizeof(guint64);
    g_autofree char *zeros = g_malloc0(size), *counts = NULL;
    if (!file_write(path, zeros, (gssize)size, error) ||
        !measure_try(&migrating->run->workspace, build, &(double){0}, error) ||
        !g_file_get_contents(path, &counts, &size, error))
        return FALSE;
    FOR_EACH(const Call *, call, migrating->calls)
        if ((call_index + 1) * sizeof(guint64) <= size)
            memcpy(&call->facts->runs, counts + call_index * sizeof(guint64), sizeof(guint64));
    return TRUE;
}

gboolean counting_run(const Migrating *migrating, GError **error)
{
    const Run *run = migrating->run;
    const char *counts = kept_take(out_path(run->workspace.out, "work/call-counts"));
    const Source *source =
        folder_remove(counts, error) ? make_source(migrating, counts, error) : NULL;
    if (!source)
        return FALSE;
    GPtrArray *alone = kept_list();
    variants_add(alone, variant_with_source(run->lineup->baselines->pdata[0], source));
    if (!builds_ensure(run->builds, alone, (Patience){0}, error))
        return fail_within(error, "counting the calls failed: ");
    const Build *build = builds_find(run->builds, alone->pdata[0]);
    FOR_EACH(const char *, program, build->facts->programs)
        note_built(migrating, kept_path(build->folder.path, program));
    return count(migrating, build, counts, error);
}
