/* SPDX-License-Identifier: BSD-3-Clause */
/* What the parts of 'pktpgo migrate' share: the calls, and trees in which some are replaced. */
#pragma once

#include "commands/run_context.h"
#include "revisions/git.h"
#include "revisions/rewrite.h"

typedef struct {
    Run *run;
    const Repository *repository;
    const Source *base;
    GPtrArray *files; /* every CallFile that uses rte_memcpy.h, in scope or not */
    GPtrArray *calls; /* those in scope */
    Migration *facts;
} Migrating;

/* Reads the base's files. */
gboolean migrating_find_calls(Migrating *migrating, GError **error);

/* Those with an outcome, or with a test. */
GPtrArray *calls_with(const Migrating *migrating, const char *outcome);
GPtrArray *calls_that(const Migrating *migrating, gboolean (*test)(const Call *));

/* A clone of the base under a name; the path of a file there; and the clone as a tree to build, at
 * a commit. */
const char *migrating_clone(const Migrating *migrating, const char *name, GError **error);
const char *migrating_path(const Migrating *migrating, const char *clone, const CallFile *file);
const Source *migrating_survey(const Migrating *migrating, const char *name, const char *commit,
                               GError **error);
/* Keeps the file's mode. */
gboolean migrating_write(const Migrating *migrating, const char *clone, const CallFile *file,
                         const char *text, GError **error);

/* The base with those calls replaced, built by each compiler. A build that fails is dropped. */
const Source *migrating_try(const Migrating *migrating, const GPtrArray *calls, GError **error);
