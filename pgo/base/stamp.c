/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/stamp.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/kept.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    STAMP_FORMAT = 2
};

static const char *this_run(void)
{
    static const char *name;
    if (g_once_init_enter(&name))
        g_once_init_leave(&name, kept_take(g_uuid_string_random()));
    return name;
}

static gboolean are_newer(const Strings *files, const char *path)
{
    struct stat stamp, edit;
    FOR_EACH(const char *, file, files)
        if (stat(path, &stamp) != 0 || stat(file, &edit) != 0 ||
            nanoseconds(edit.st_mtim) <= nanoseconds(stamp.st_mtim))
            return FALSE;
    return TRUE;
}

Stamp stamp_read(const char *path, Inputs *known)
{
    g_autoptr(json_t) stamp = file_read_json(path, NULL);
    if (!stamp)
        return (Stamp){0};
    if (json_figure(stamp, "format") != STAMP_FORMAT) {
        unlink(path);
        return (Stamp){.change = "pktpgo changed"};
    }
    const json_t *result = kept(json_incref(json_object_get(stamp, "result")));
    Strings *edited = kept(strings_new());
    const char *change = inputs_change_since(known, json_object_get(stamp, "inputs"), edited);
    if (!change)
        return (Stamp){.result = result};
    /* What this run did itself and has to do again is no news. */
    const gboolean is_own = g_str_equal(json_text(stamp, "run"), this_run());
    const Stamp outdated = {NULL, is_own ? NULL : change, result,
                            are_newer(edited, path) ? edited : NULL};
    unlink(path);
    return outdated;
}

const json_t *stamp_announce(const char *thing, Stamp stamp)
{
    if (stamp.result || stamp.change)
        progress_reuse(thing, stamp.change);
    return stamp.result;
}

Stamp stamp_read_unless(const char *path, Inputs *known, gboolean afresh)
{
    return afresh && unlink(path) == 0 ? (Stamp){.change = "of --retrain"}
                                       : stamp_read(path, known);
}

const json_t *stamp_reuse(const char *thing, const char *path, Inputs *known, gboolean afresh)
{
    return stamp_announce(thing, stamp_read_unless(path, known, afresh));
}

gboolean stamp_write(const char *path, Inputs *used, json_t *result, GError **error)
{
    g_autoptr(json_t) stamp =
        json_pack("{si ss so so}", "format", STAMP_FORMAT, "run", this_run(), "inputs",
                  inputs_to_json(used), "result", result ? result : json_true());
    return file_write_json(path, stamp, error);
}
