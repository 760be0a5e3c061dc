/* SPDX-License-Identifier: BSD-3-Clause */
/* Several reports side by side. Only their ratios can be compared, so only those are shown. */
#ifndef PGO_REPORT_SIDE_BY_SIDE_H
#define PGO_REPORT_SIDE_BY_SIDE_H

#include "report/document.h"

/* The reports are the members of an object, under the names of their files. */
Document *several_compose(const json_t *reports);

#endif
