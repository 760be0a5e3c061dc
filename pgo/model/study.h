/* SPDX-License-Identifier: BSD-3-Clause */
/* What a study found. docs/studies.md has its terms. */
#pragma once

#include "model/schema.h"

/* One build's answer to a question. */
typedef struct {
    const char *build;
    guint points;
    Estimate estimate;
    NamedEstimate *worst, *best; /* named after their points */
    guint *points_below;         /* NULL unless it was asked of each point */
    double *threshold;           /* NULL unless that was asked for */
    const char *answer;          /* "yes", "no" or "unclear"; empty with a threshold */
    const char *published; /* "agrees", "larger", "smaller", "disagrees", "unclear" or empty */
} StudyAnswer;

typedef struct {
    const char *text, *of, *source;
    GPtrArray *against;                  /* of texts */
    double at_least, at_most, published; /* 0 if there is none */
    gboolean each_point;
    GPtrArray *answers; /* of StudyAnswer */
} StudyQuestion;

typedef struct {
    const char *name;
    GPtrArray *marks; /* of NamedEstimate, named after their X */
} StudySeries;

typedef struct {
    const char *text, *x, *of;
    GPtrArray *against; /* of texts */
    GPtrArray *series;  /* of StudySeries */
} StudyChart;

typedef struct {
    const char *contestant, *compiler;
    Estimate estimate;
} ProfileGain;

typedef struct {
    double median_error, largest_error;
    Estimate estimate;
} StudyControl;

typedef struct {
    const char *point, *contestant, *build;
    double value;
    Estimate estimate; /* against the reference */
} StudyCase;

typedef struct {
    const char *workload, *title, *reference, *unit;
    guint launches, points;
    double seconds;
    GPtrArray *builds;        /* of texts */
    GPtrArray *questions;     /* of StudyQuestion */
    GPtrArray *charts;        /* of StudyChart */
    GPtrArray *profile_gains; /* of ProfileGain */
    GPtrArray *cases;         /* of StudyCase */
    StudyControl *control;
} StudyFacts;

extern const Schema STUDY_SCHEMA;
