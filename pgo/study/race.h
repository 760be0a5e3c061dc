/* SPDX-License-Identifier: BSD-3-Clause */
/* One launch of a study: its programs list their cases, and then run them in turns. */
#ifndef PGO_STUDY_RACE_H
#define PGO_STUDY_RACE_H

#include "base/process.h"
#include "study/samples.h"
#include "study/study_file.h"

typedef enum {
    RUNS_ALL,
    RUNS_OWN_COPY, /* the other contestants are the same in every copy mode */
    RUNS_CONTROL
} RunnerRole;

typedef struct {
    Process *process;
    const char *log;
    guint build;
    const char *copy; /* the name for the contestant "*", which follows the build's copy mode */
    RunnerRole runs;
} Runner;

typedef struct {
    const Brief *brief;
    const Runner *runners; /* the same ones, in the same order, in every launch */
    guint runner_count;
    double slice, timeout; /* seconds */
} StudyRace;

/* Adds the launch to the samples. */
gboolean study_race(const StudyRace *race, Samples *samples, GError **error);

#endif
