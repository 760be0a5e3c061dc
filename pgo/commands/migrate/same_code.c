/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/migrate/same_code.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "explain/functions.h"
#include "explain/image.h"

static gboolean is_built(const Call *call)
{
    return call->facts->is_built;
}

/* Keeps those of the calls that have no code in one of the functions. */
static void drop_touched(const Build *build, const char *program, const Strings *functions,
                         GPtrArray *calls)
{
    g_autoptr(Image) image = image_open(kept_path(build->folder.path, program), NULL);
    if (!image || !(image->debug = debug_open(image->path, NULL)))
        return;
    for (guint i = calls->len; i-- > 0;) {
        const Call *call = calls->pdata[i];
        g_autoptr(GArray) starts =
            debug_find_lines(image->debug, call->file->name, call->facts->line, call->last_line);
        /* Debug information has a macro's code at the lines that use it. */
        gboolean is_touched = call->facts->in_macro;
        for (guint j = 0; j < starts->len && !is_touched; j++) {
            const Symbol *symbol = image_symbol_at(image, g_array_index(starts, guint64, j));
            is_touched =
                symbol && strings_contain(functions, function_key(program, symbol->function));
        }
        if (is_touched)
            g_ptr_array_remove_index(calls, i);
    }
}

static void drop_changed(const Build *base, const Build *trial, GPtrArray *calls)
{
    g_autoptr(Functions) before = NULL;
    g_autoptr(Functions) after = NULL;
    if (!trial || !functions_read(base, trial, &before, &after, NULL)) {
        g_ptr_array_set_size(calls, 0);
        return;
    }
    const Strings *changed = functions_differing(before, after);
    FOR_EACH(const char *, program, base->facts->programs) {
        drop_touched(base, program, changed, calls);
        drop_touched(trial, program, changed, calls);
    }
}

/* Builds with the calls replaced, and keeps those whose functions did not change. is_proven says
 * that nothing at all did. */
static gboolean sift(const Migrating *migrating, GPtrArray *calls, gboolean *is_proven,
                     GError **error)
{
    const Run *run = migrating->run;
    const Source *source = calls->len ? migrating_try(migrating, calls, error) : migrating->base;
    *is_proven = TRUE;
    if (!source)
        return FALSE;
    FOR_EACH(const Variant *, baseline, run->lineup->baselines) {
        const Build *base = builds_usable(run->builds, baseline);
        const Build *trial = builds_usable(run->builds, variant_with_source(baseline, source));
        if (trial && g_str_equal(trial->code, base->code))
            continue;
        *is_proven = FALSE;
        drop_changed(base, trial, calls);
    }
    return interrupt_check(error);
}

/* A call that changes its function hides those beside it that do not. Those mostly have a fixed
 * size, and so get a second try. Only a build that is the same throughout counts as proof. */
gboolean same_code_find(const Migrating *migrating, GError **error)
{
    GPtrArray *calls = calls_that(migrating, is_built);
    gboolean is_proven;
    if (!sift(migrating, calls, &is_proven, error))
        return FALSE;
    if (!is_proven) {
        const GPtrArray *unchanged = calls;
        calls = kept_list();
        FOR_EACH(Call *, call, migrating->calls)
            if (g_ptr_array_find((GPtrArray *)unchanged, call, NULL) ||
                (is_built(call) && call->has_fixed_size))
                g_ptr_array_add(calls, call);
    }
    for (guint tries = 0; !is_proven && tries < 2; tries++)
        if (!sift(migrating, calls, &is_proven, error))
            return FALSE;
    FOR_EACH(const Call *, call, calls)
        call->facts->outcome = is_proven ? CALL_SAME : call->facts->outcome;
    return TRUE;
}
