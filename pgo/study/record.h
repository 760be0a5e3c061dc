/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns a study's samples into its entry in the report. docs/studies.md lists the members. */
#pragma once

#include "model/study.h"
#include "study/cases.h"

/* Its verdicts share that risk. */
StudyFacts *study_record(const Study *study, double risk);
