/* SPDX-License-Identifier: BSD-3-Clause */
/* A Meson project and what to do with it: its project file, overridden by the command line. */
#pragma once

#include "config/request.h"
#include "config/workload.h"

#define PROJECT_FILE "pktpgo.ini"

typedef struct {
    const char *folder; /* absolute */
    const char *name;

    Strings *options; /* Meson's, as NAME=VALUE */
    Strings *targets;
    Strings *native_files, *cross_files;
    Strings *only;        /* paths to instrument and redirect; none means all */
    Strings *sources;     /* paths that configuring may read; none means all */
    Strings *inputs;      /* what any stage reads without naming it */
    Strings *exe_wrapper; /* runs the programs of a cross build */
    Strings *compilers, *copies, *quick_copies;
    Strings *marches, *mtunes, *varied; /* settings to build with, and compare */
    gboolean shrink_untrained, drop_fortify;
    double max_stale;    /* percent */
    double guide_budget; /* bytes of code */

    const char *check;
    const Entry *check_entry;
    gboolean quick, vary_layout, explain;
    double measure_for, perf_for;
    gboolean callgrind;
    gboolean tunes, compares;
    double budget;            /* seconds for tuning */
    gboolean budget_may_grow; /* with the size of the project, since it is only the default */
    Strings *steps;           /* that tuning may take; none means all */

    Strings *listed, *listed_quick; /* the names of the workloads to use unless others are chosen */
    const char *workload_folder, *traffic_kind;
    GPtrArray *workloads;
} Project;

/* It is in kept memory. */
Project *project_load(const Request *request, GError **error);

/* For commands that are run here and build nothing: it has only the times for measuring. */
Project *project_without_sources(const Request *request, GError **error);

/* FALSE unless the folder is the top of a Meson project. */
gboolean project_check_folder(const char *folder, GError **error);

gboolean project_measures(const Project *project);

/* The workloads that pass a test, in order. The list does not own them. */
GPtrArray *project_workloads(const Project *project, gboolean (*test)(const Workload *));
