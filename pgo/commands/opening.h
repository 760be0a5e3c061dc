/* SPDX-License-Identifier: BSD-3-Clause */
/* From a command line to a pipeline with a plan and an output folder. */
#ifndef PGO_COMMANDS_OPENING_H
#define PGO_COMMANDS_OPENING_H

#include "config/arguments.h"
#include "pipeline/pipeline.h"

/* For a command that trains. The request is kept in the output folder, for the later stages. */
Pipeline *open_afresh(Arguments *arguments, GError **error);

/* For a later stage: goes on with the request kept in the output folder, if that is about the same
 * project, and plans by the bundle, which it also returns. */
Pipeline *open_with_bundle(Arguments *arguments, json_t **bundle, GError **error);

/* Goes on with the request kept in the output folder, like a later stage, but plans afresh. */
Pipeline *open_again(Arguments *arguments, GError **error);

/* Whether the request kept in an output folder is newer than a file. */
gboolean opening_is_after(const char *out, const char *path);

#endif
