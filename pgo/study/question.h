/* SPDX-License-Identifier: BSD-3-Clause */
/* Answers one question of a study from its samples, for each build. */
#pragma once

#include "model/study.h"
#include "study/cases.h"

/* Its answers leave out the builds in which the contestants did not meet. */
StudyQuestion *question_answer(const Topic *question, const Study *study, Claims *claims);

/* One contestant against the topic's best rival, at each of the topic's points. */
Duels *topic_duels(const Topic *topic, const Study *study, const StudyBuild *build,
                   const char *contestant);
