/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide as C. */
#ifndef PGO_GUIDE_HEADER_H
#define PGO_GUIDE_HEADER_H

#include "base/common.h"

#define GUIDE_HEADER "pktpgo_guided.h"

/* If lines is not NULL, it gets the guint number of the line that copies, for each step of each
 * site in turn. */
char *guide_to_header(const json_t *guide, GArray *lines);

/* "60 bytes" or "64 to 128 bytes" */
char *guide_step_sizes(const json_t *step);

#endif
