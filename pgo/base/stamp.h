/* SPDX-License-Identifier: BSD-3-Clause */
/* What a stage leaves when it is done: what it used, and its result. The stamp is written last, so
 * an interrupted stage has none and is redone. */
#pragma once

#include "base/inputs.h"

typedef struct {
    const json_t *result; /* kept; NULL if the stage has to be done */
    const char *change;   /* why, as in "main.c changed"; NULL if no earlier run did it */
    /* If it has to be done again: its last result; and the files that were edited since, if their
     * times show that and nothing else has changed. Either may be NULL. */
    const json_t *outdated;
    const Strings *edited;
} Stamp;

/* known is what the stage is known to use beforehand. A stamp that no longer holds is removed. */
Stamp stamp_read(const char *path, Inputs *known);

/* The same for a stage whose reuse the user hears of. afresh is --retrain. Returns the result. */
const json_t *stamp_reuse(const char *thing, const char *path, Inputs *known, gboolean afresh);

/* Its two halves. */
Stamp stamp_read_unless(const char *path, Inputs *known, gboolean afresh);
const json_t *stamp_announce(const char *thing, Stamp stamp);

/* Takes the result over, which may be NULL if there is none but that it is done. */
gboolean stamp_write(const char *path, Inputs *used, json_t *result, GError **error);
