/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns a study's timings into its entry in report.json. docs/studies.md lists the members. */
#ifndef PGO_STUDY_RECORD_H
#define PGO_STUDY_RECORD_H

#include "study/samples.h"
#include "study/study_file.h"

json_t *study_record(const Brief *brief, const Samples *samples);

#endif
