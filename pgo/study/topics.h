/* SPDX-License-Identifier: BSD-3-Clause */
/* Answers a study's questions and draws its charts, from its samples. */
#pragma once

#include "model/study.h"
#include "study/cases.h"

/* Its answers leave out the builds in which the contestants did not meet. */
StudyQuestion *topic_answer(const Topic *question, const Study *study, Claims *claims);
/* A chart shows one contestant in every build, or several in the first. */
StudyChart *topic_draw(const Topic *chart, const Study *study, Claims *claims);
