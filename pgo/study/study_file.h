/* SPDX-License-Identifier: BSD-3-Clause */
/* A study's file: the questions that it asks of its cases, and the charts that it draws.
 * docs/studies.md describes the file. */
#pragma once

#include "base/common.h"

/* A question or a chart: contestants against the best of their rivals, at some points. */
typedef struct {
    const char *text;
    Strings *contestants, *rivals;
    GRegex *points;

    double at_least, at_most; /* the answer is yes within these; 0 if not set */
    gboolean at_each_point;   /* judged by the worst point, not by the mean */
    gboolean finds_threshold; /* asks up to which X the contestant gains `at_least` */
    double published;         /* 0 if there is no such figure */
    const char *source;
    const char *axis; /* what a chart calls X */
} Topic;

typedef struct {
    const char *title;
    const char *reference; /* the contestant that every case is compared with */
    guint launches, rounds;
    GRegex *closer_look; /* points that get more rounds, or NULL */
    GPtrArray *questions, *charts;
} StudyFile;

/* It is kept until exit. */
const StudyFile *study_file_read(const char *path, GError **error);
