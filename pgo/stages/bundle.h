/* SPDX-License-Identifier: BSD-3-Clause */
/* A profile bundle: one JSON file with which another machine builds what this one trained.
 * docs/bundles.md has the format. It is data from a stranger: its compilers and options are
 * compared with ours, never used. */
#pragma once

#include "model/guide.h"
#include "stages/workspace.h"

#define BUNDLE_IN_OUT "profiles/pktpgo.bundle"

/* The profiles of one compiler and copy mode. */
typedef struct {
    CompilerFacts *compiler;
    const char *copy;
    GPtrArray *steps;    /* of texts; NULL unless it is from a tuning */
    GPtrArray *options;  /* of NamedText */
    GPtrArray *profiles; /* packed */
    const Guide *guide;
    GPtrArray *hot; /* of texts: the only sources that get the profiles; none means all */
} BundledBuild;

/* What measuring delivered to bin/, or to a workload's folder there. */
typedef struct {
    const char *workload; /* empty for bin/ itself */
    const char *compiler, *copy, *profile;
} BundledWinner;

typedef struct {
    const char *pktpgo, *project, *source;
    Machine *machine;
    GPtrArray *training; /* of Training */
    GPtrArray *profiles; /* of texts; the first is the one for all workloads */
    GPtrArray *builds;   /* of BundledBuild */
    GPtrArray *winners;  /* of BundledWinner, bin/'s first; none if nothing was measured */
    const Guide *guide;  /* the first build's, and that of any guided build that has none */
} Bundle;

/* Adds a variant's profile, which must be made. configured is any build of its compiler and copy
 * mode. hot may be NULL. With is_tuning, its steps go in too. */
gboolean bundle_add(Bundle *bundle, const Workspace *workspace, const Variant *variant,
                    const Build *configured, const Guide *guide, const Strings *hot,
                    gboolean is_tuning, GError **error);

/* Whether both have the same profiles of the same sources. */
gboolean bundle_builds_alike(const Bundle *a, const Bundle *b);

gboolean bundle_write(const Bundle *bundle, const char *path, GError **error);

/* Only one that is whole, and holds nothing but plain names and paths. */
Bundle *bundle_read(const char *path, GError **error);

/* The entry for a variant's compiler, settings and, unless any will do, copy mode; or NULL. */
const BundledBuild *bundle_find(const Bundle *bundle, const Variant *variant, gboolean any_copy);

/* For a guided variant that it has. */
const Guide *bundle_guide(const Bundle *bundle, const Variant *variant);

/* Gives a configured build its profile, unless its options differ from the bundle's. */
gboolean bundle_unpack(const Bundle *bundle, const Workspace *workspace, const Build *build,
                       GError **error);
