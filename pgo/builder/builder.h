/* SPDX-License-Identifier: BSD-3-Clause */
/* What pktpgo asks of a build system. Every build has pktpgo-cc as its compiler. */
#pragma once

#include "base/inputs.h"
#include "base/out.h"
#include "config/project.h"
#include "model/variant.h"

#define RULES_FILE "pktpgo.rules"
/* An export's stand-ins for the compilers. */
#define EXPORTED_CC "cc"
#define EXPORTED_CXX "c++"

/* One variant's build folder. */
typedef struct {
    const Project *project;
    const Out *out;
    const Variant *variant;
    const char *path;
    const Strings *targets; /* the files to build; none stands for all */
} BuildFolder;

typedef enum {
    TARGET_PROGRAM,
    TARGET_LIBRARY, /* a shared one */
    TARGET_MODULE,  /* a shared one that is only ever loaded by name */
    TARGET_ARCHIVE,
    TARGET_OTHER,
} TargetKind;

/* One file that a build can make. */
typedef struct {
    const char *name, *file; /* the file is relative to the build folder */
    TargetKind kind;
    gboolean is_default, is_installed;
} Target;

/* Who follows a recipe. */
typedef struct {
    const char *folder, *file; /* the recipe, and the build system's own part of it */
    const Strings *programs;   /* to build */
    const char *objects;       /* the folder of those that it may take instead of compiling */
    const char *log;
} Following;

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
    /* Every Target of a folder that has been configured. */
    GPtrArray *(*list_targets)(const char *path);
    /* Builds the folder's targets, within a time limit. */
    gboolean (*build)(const BuildFolder *folder, const char *log, double seconds, GError **error);
    gboolean (*clean)(const BuildFolder *folder, GError **error);
    /* Whether a build without cleaning redoes all that depends on these sources. */
    gboolean (*sees_edits)(const BuildFolder *folder, const Strings *sources);
    /* After a build: what it Compiled. Adds what its other commands read, unless that is NULL. */
    GPtrArray *(*list_compiled)(const BuildFolder *folder, Inputs *read, GError **error);

    /* These add the build system's own part to a recipe or to an export, and return the path of
     * that file. */
    const char *(*write_recipe)(const BuildFolder *folder, const char *recipe, GError **error);
    const char *(*write_export)(const BuildFolder *folder, const char *export, GError **error);
    /* These build from one in an empty folder, as a packager would. */
    gboolean (*follow_recipe)(const BuildFolder *folder, Following following, GError **error);
    gboolean (*follow_export)(const BuildFolder *folder, Following following, GError **error);

    /* For a folder that an earlier run built. */
    const char *(*prefix)(const char *path);
    gboolean (*set_prefix)(const char *path, const char *prefix, const char *log, GError **error);
    gboolean (*make)(const char *path, const Strings *files, const char *log, GError **error);
    /* Builds nothing. destdir may be NULL. */
    gboolean (*install)(const char *path, const char *destdir, const char *log, GError **error);
} Builder;

extern const Builder MESON_BUILDER;
