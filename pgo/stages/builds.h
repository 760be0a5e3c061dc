/* SPDX-License-Identifier: BSD-3-Clause */
/* The one way from variants to programs. */
#pragma once

#include "stages/guides.h"
#include "stages/lineup.h"

typedef struct Builds Builds;

/* With a bundle, the profiles and the guide are its. */
Builds *builds_new(const Workspace *workspace, const Lineup *lineup, const Bundle *bundle);

/* How builds_ensure treats a variant that goes wrong. All zeros: wait for it, and fail with it. */
typedef struct {
    gboolean drops_failures;
    double build_seconds, train_seconds, check_seconds; /* after which it has hung */
} Patience;

/* Builds the variants and checks them, several at a time. What they need comes first: instrumented
 * builds, their training, and the guide. One that fails its check is dropped, unless it is a
 * baseline. Nothing else may run meanwhile. */
gboolean builds_ensure(Builds *builds, const GPtrArray *variants, Patience patience,
                       GError **error);

/* The same, with each one's copy mode in the cold sources too. One that is built is built again. */
gboolean builds_ensure_whole(Builds *builds, const GPtrArray *variants, Patience patience,
                             GError **error);

/* The first parts of that: only their profiles; or those and their guides. */
gboolean builds_ensure_guides(Builds *builds, const GPtrArray *variants, Patience patience,
                              GError **error);
gboolean builds_ensure_profiles(Builds *builds, const GPtrArray *variants, Patience patience,
                                GError **error);

/* Tells the progress display what that will take. */
void builds_expect(const Builds *builds, const GPtrArray *variants);
void builds_expect_whole(const Builds *builds, guint count);
void builds_expect_sites(const Builds *builds);

/* After a failure: whether it may be for want of a target that no command names. If so, everything
 * is forgotten, and is built in full when it is asked for again. */
gboolean builds_widen(Builds *builds, GError **failure);

/* The hot sources of a variant's compiler and settings; NULL for all. */
const Strings *builds_hot(const Builds *builds, const Variant *variant);

/* Among revisions: the one whose copy sites are recorded, and that can be guided. */
void builds_record_in(Builds *builds, const Source *source);

/* The copy Sites, recorded unless that is done. */
GPtrArray *builds_sites(Builds *builds, GError **error);

/* NULL if it was never asked for. */
Build *builds_find(const Builds *builds, const Variant *variant);
/* NULL unless it is built, and in the running. */
const Build *builds_usable(const Builds *builds, const Variant *variant);
GPtrArray *builds_usable_among(const Builds *builds, const GPtrArray *variants);
/* Every Build that is for use, in the order in which they were asked for. */
GPtrArray *builds_list(const Builds *builds);
/* Takes a variant out of the running, and warns of that. */
void builds_drop(const Builds *builds, const Variant *variant, const char *reason);

/* The Training of every plain profile so far. */
GPtrArray *builds_trainings(const Builds *builds);

/* Every Guiding so far; that of a variant's compiler and settings, or NULL; and the guide that a
 * variant is built with, or NULL. */
const GPtrArray *builds_guidings(const Builds *builds);
Guiding *builds_guiding(const Builds *builds, const Variant *variant);
const Guide *builds_guide(const Builds *builds, const Variant *variant);
