/* SPDX-License-Identifier: BSD-3-Clause */
/* A variant: one Meson build folder, for one compiler, copy mode and profile. */
#ifndef PGO_PLAN_VARIANT_H
#define PGO_PLAN_VARIANT_H

#include "toolchain/step.h"

#define BASELINE_COPY "rte"
#define GUIDED_COPY "guided"
/* The folder of the headers that guided variants are built with, and each one's copy of it. */
#define GUIDE_IN_OUT "guided"
#define GUIDE_IN_BUILD ".guided"

typedef enum {
    STAGE_PLAIN,
    STAGE_INSTRUMENT,
    STAGE_USE,
    STAGE_RECORD /* of copy sites; such a variant is in no plan */
} Stage;

typedef struct Variant Variant;
struct Variant {
    char *id; /* COMPILER.COPY.PROFILE, without the parts that it lacks */
    char *folder;
    const Compiler *compiler;
    const char *copy; /* NULL if the project does not use DPDK */
    Stage stage;
    char *profile;     /* the name of the one that it is built with, or NULL */
    char *profiles;    /* the folder that holds the profiles of this compiler and copy mode */
    Variant *baseline; /* NULL if that is not built */

    /* What a later stage may add before the build: flags for the sources in scope, and for links.
     */
    Strings *compile_flags, *link_flags;
    GPtrArray *steps; /* each Step that it takes beyond PGO, in order */

    gboolean is_configured; /* during this run, or found so */
    char *key;              /* once built: the fingerprint of everything that went in */
    json_t *facts;          /* once built: what build/build.h lists */
    char *dropped;          /* why it is out of the running, or NULL */
};

void variant_free(void *variant);

/* The folder of the profile that it uses. */
char *variant_profile_folder(const Variant *variant);

gboolean variant_has_step(const Variant *variant, StepKind kind);
Strings *variant_step_names(const Variant *variant);
/* The same joined by dots, as they end its id. */
char *variant_tag(const Variant *variant);

/* Built to be used, and not dropped. */
gboolean variant_is_candidate(const Variant *variant);

gboolean variant_is_guided(const Variant *variant);

/* Takes it out of the running, and warns of that. */
void variant_drop(Variant *variant, const char *reason);

json_t *variant_to_json(const Variant *variant);

/* The copy modes by name; gives the same text in static storage, or NULL if there is no such mode.
 */
const char *copy_mode_find(const char *name);
const char *const *copy_mode_names(void);

#endif
