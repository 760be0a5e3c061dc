/* SPDX-License-Identifier: BSD-3-Clause */
/* What pktpgo asks of a build system. Every build has pktpgo-cc as its compiler. */
#pragma once

#include "base/inputs.h"
#include "base/out.h"
#include "config/project.h"
#include "model/variant.h"

#define RULES_FILE "pktpgo.rules"

/* One variant's build folder. */
typedef struct {
    const Project *project;
    const Out *out;
    const Variant *variant;
    const char *path;
} BuildFolder;

/* What configuring settled. */
typedef struct {
    GPtrArray *options;  /* of NamedText: those that bear on the code */
    Strings *code_flags; /* of all the targets together */
    const char *dpdk;    /* its version, if the project depends on it */
    gboolean is_optimised, has_debug_information, has_lto;
} Configuration;

/* An object file, and the files that it was compiled from as the compiler spelt them: the source
 * first. */
typedef struct {
    const char *name;
    GPtrArray *files;
} Compiled;

typedef struct {
    const char *name;
    /* What configuring is known beforehand to depend on. */
    void (*add_inputs)(const BuildFolder *folder, Inputs *inputs);
    /* The folder holds nothing but its rules. Adds the files that it turned out to read. */
    gboolean (*configure)(const BuildFolder *folder, const char *log, Inputs *read, GError **error);
    const Configuration *(*describe)(const BuildFolder *folder);
    /* What the project compiles a source with. The path is its end, or the whole of it. */
    Strings *(*flags_of)(const BuildFolder *folder, const char *source);
    /* Builds the project's targets, within a time limit. */
    gboolean (*build)(const BuildFolder *folder, const char *log, guint jobs, double seconds,
                      GError **error);
    gboolean (*clean)(const BuildFolder *folder, GError **error);
    /* After a build: what it Compiled. Adds what its other commands read. */
    GPtrArray *(*list_compiled)(const BuildFolder *folder, Inputs *read, GError **error);
    /* Adds the build system's own part to a recipe, and returns the path of that file. */
    const char *(*write_recipe)(const BuildFolder *folder, const char *recipe, GError **error);
    /* Builds those programs from that file in an empty folder, as a packager would. */
    gboolean (*follow_recipe)(const BuildFolder *folder, const char *file, const Strings *programs,
                              const char *log, GError **error);
} Builder;

extern const Builder MESON_BUILDER;
