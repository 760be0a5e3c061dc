/* SPDX-License-Identifier: BSD-3-Clause */
/* Answers one question of a brief from the timings, for each build. */
#ifndef PGO_STUDY_QUESTION_H
#define PGO_STUDY_QUESTION_H

#include "study/samples.h"
#include "study/study_file.h"

/* Its "answers" leave out the builds in which the contestants did not meet. */
json_t *question_answer(const Topic *question, const Samples *samples);

/* One contestant against the topic's best rival, at each of the topic's points. */
Duels *topic_duels(const Topic *topic, const Samples *samples, guint build, const char *contestant);

#endif
