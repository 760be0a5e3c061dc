/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/stamp.h"

#include "base/console.h"
#include "base/files.h"
#include "base/kept.h"

#include <unistd.h>

enum {
    STAMP_FORMAT = 2
};

Stamp stamp_read(const char *path, Inputs *known)
{
    g_autoptr(json_t) stamp = file_read_json(path, NULL);
    if (!stamp)
        return (Stamp){0};
    const char *change = json_figure(stamp, "format") == STAMP_FORMAT
                             ? inputs_change_since(known, json_object_get(stamp, "inputs"))
                             : "pktpgo changed";
    if (change)
        unlink(path);
    return (Stamp){change ? NULL : kept(json_incref(json_object_get(stamp, "result"))), change};
}

const json_t *stamp_reuse(const char *thing, const char *path, Inputs *known, gboolean afresh)
{
    const Stamp stamp =
        afresh && unlink(path) == 0 ? (Stamp){.change = "of --retrain"} : stamp_read(path, known);
    if (stamp.result || stamp.change)
        progress_reuse(thing, stamp.change);
    return stamp.result;
}

gboolean stamp_write(const char *path, Inputs *used, json_t *result, GError **error)
{
    g_autoptr(json_t) stamp =
        json_pack("{si so so}", "format", STAMP_FORMAT, "inputs", inputs_to_json(used), "result",
                  result ? result : json_true());
    return file_write_json(path, stamp, error);
}
