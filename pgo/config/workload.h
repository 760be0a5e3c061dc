/* SPDX-License-Identifier: BSD-3-Clause */
/* A workload: how to train on one kind of traffic, and how to check and measure a build on it. */
#pragma once

#include "config/ini.h"
#include "config/traffic/traffic.h"

#include <sched.h>

#define WORKLOAD_SUFFIX ".workload"
#define MIX_PROFILE "mix"

typedef struct {
    char *name, *description;
    Strings *inputs; /* what training and the check read without naming it */

    char *train;
    double weight;
    gboolean own_profile;
    double train_for, warm_up; /* seconds; 0 if not set */
    GRegex *packets;

    char *check;

    char *bench, *serve; /* a command that prints a figure, or one that runs slices on request */
    double bench_for;    /* seconds after which 'bench' is stopped; 0 if it ends by itself */
    GRegex *metric;
    char *unit;
    gboolean lower_is_better;
    double slice;
    guint launches; /* at most; 0 if not set */
    Section *peers;

    char *ready;
    GRegex *ready_output;
    Section *companions, *clients;
    double timeout;
    guint cores; /* 0: not pinned */
    cpu_set_t cpus;

    char *study;     /* the path of its brief, if it is a study */
    Strings *copies; /* the copy modes that it compares, if it is particular */
    Strings *targets, *options, *varied;
    char *twin_of;         /* the workload that it repeats on another kind of core, or NULL */
    gboolean stands_alone; /* it needs none of the project's targets */
    Traffic *traffic;      /* or NULL */
    Section *entries;      /* all of them, the kind's included */
    Section *parameters;   /* the kind's, with this workload's values */
} Workload;

/* kind_folders is where NAME.kind is looked for, after the folder of the workload's own file. */
Workload *workload_new(const Section *section, const Strings *kind_folders, GError **error);
void workload_free(void *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workload, workload_free)

/* The [workload] section of a file, named after the file unless it names itself. */
Section *workload_read_file(const char *path, GError **error);

gboolean workload_is_trained(const Workload *workload);
gboolean workload_is_measured(const Workload *workload);
gboolean workload_is_study(const Workload *workload);

/* Names become parts of paths and of variants' ids. */
gboolean is_plain_name(const char *name);
char *plain_name_from(const char *text);
