/* SPDX-License-Identifier: BSD-3-Clause */
/* One look through a project's files. */
#ifndef PGO_PLAN_SOURCE_H
#define PGO_PLAN_SOURCE_H

#include "base/common.h"

typedef struct {
    char *fingerprint; /* of names and contents, wherever the folder lies */
    gboolean uses_dpdk;
} SourceSurvey;

/* Looks at the given paths below the folder, or at all of it if there are none. Hidden files, build
 * and output folders, documents and pktpgo's own files are left out. */
SourceSurvey source_survey(const char *folder, const Strings *paths);

#endif
