/* SPDX-License-Identifier: BSD-3-Clause */
/* A variant: everything that sets one build apart from another, as a value that never changes. */
#pragma once

#include "model/comparing.h"
#include "model/compiler.h"

#define BASELINE_COPY "rte"
#define GUIDED_COPY "guided"

/* The tree that is built. */
typedef struct Source Source;
struct Source {
    const char *folder;
    const char *fingerprint; /* of its files' names and contents, wherever the folder lies */
    gboolean uses_dpdk;      /* and so has copy modes */
    /* The rest is only for a tree that is compared with others. */
    const Revision *revision;
    const Source *base, *parent;    /* the base is its own, and has no parent */
    gboolean shares_objects;        /* with its parent */
    gboolean differs_in_code_alone; /* from the base, as a benchmark could tell */
};

/* One value each of --march, --mtune and --vary. */
typedef struct {
    const char *suffix; /* of the compiler's name, such as "+march-x86-64-v3"; "" for none */
    Strings *flags;     /* go after the project's own, and so override them */
    Strings *options;   /* the build system's, as NAME=VALUE */
} Settings;

typedef enum {
    FOR_USE,
    FOR_TRAINING,  /* counts for the step that refines its profile or, with none, for plain PGO */
    FOR_RECORDING, /* counts the sizes at each copy site */
} Purpose;

typedef struct {
    const Source *source;
    const Compiler *compiler;
    const Settings *settings;
    const char *copy;    /* NULL for plain memcpy in a project that does not use DPDK */
    const char *profile; /* the name of the one that it is built with, or NULL */
    const Step *steps[STEP_KINDS];
    gboolean has_bundled_steps; /* they came with its profile, and are not in its id */
    Purpose purpose;
    guint trial;    /* 0; or it has the guide of that rank, counted from 1, to settle close calls */
    const char *id; /* COMPILER.REVISION.COPY.PROFILE.STEPS, without the parts that it lacks */
} Variant;

/* Gives the value its id. Equal values give the same pointer, so variants compare with ==. */
const Variant *variant_of(Variant value);

/* The same variant but for one thing. */
const Variant *variant_with_source(const Variant *variant, const Source *source);
const Variant *variant_with_copy(const Variant *variant, const char *copy);
const Variant *variant_with_profile(const Variant *variant, const char *profile);
const Variant *variant_with_step(const Variant *variant, const Step *step);
const Variant *variant_without_last_step(const Variant *variant);

/* With rte_memcpy if it uses DPDK, and neither a profile nor steps. */
const Variant *variant_baseline(const Variant *variant);
gboolean variant_is_baseline(const Variant *variant);

/* What it is judged against: its baseline or, among revisions, the same build of the base. */
const Variant *variant_reference(const Variant *variant);

/* The variant whose profile this one uses: itself, or the one before its last steps if those only
 * add flags. A trainee uses that of the variant without the step that it trains. */
const Variant *variant_profile_owner(const Variant *variant);

/* The variant that is built and run to make an owner's profile. */
const Variant *variant_trainee(const Variant *owner);

/* The variant that records the copy sites. */
const Variant *variant_recorder(const Variant *variant);

/* A guided variant, but with the guide of that rank, counted from 0. */
const Variant *variant_trial(const Variant *variant, guint rank);

/* The compiler's name with the settings', as reports have it. */
const char *variant_compiler_name(const Variant *variant);
/* The compiler's flags, then the settings'. */
Strings *variant_compiler_flags(const Variant *variant);

const Step *variant_last_step(const Variant *variant); /* or NULL */
guint variant_step_count(const Variant *variant);
Strings *variant_step_names(const Variant *variant);
gboolean variant_is_guided(const Variant *variant);

/* Adds to a list of variants, unless it is there. */
void variants_add(GPtrArray *variants, const Variant *variant);
gboolean variants_have(const GPtrArray *variants, const Variant *variant);

/* The copy mode in static storage, or NULL if there is none of that name. */
const char *copy_mode_find(const char *name);
const char *const *copy_mode_names(void);
