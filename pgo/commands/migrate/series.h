/* SPDX-License-Identifier: BSD-3-Clause */
/* The patches: for the calls with the same code, the measured ones, and the unmeasured rest. */
#pragma once

#include "commands/migrate/migrating.h"

typedef struct {
    const Migrating *migrating;
    const char *author;
    gboolean keeps_includes; /* of rte_memcpy.h, since the project does not build without */
    const char *figures;     /* of the whole series, once it has been raced */
} Series;

/* "NAME <ADDRESS>", as git has it in the user's repository. */
const char *series_author(const Repository *repository, GError **error);

/* Replaces OUT/patches, and lists its files in the facts. */
gboolean series_write(const Series *series, GError **error);

/* Applies those files to a clone of the base with 'git am'. */
const Source *series_apply(const Series *series, const char *name, GError **error);
