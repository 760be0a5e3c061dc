/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide as C. */
#pragma once

#include "model/guide.h"

#define GUIDE_HEADER "pktpgo_guided.h"

/* If lines is not NULL, it gets the guint number of the line that copies, for each test of each
 * site in turn. */
char *guide_to_header(const Guide *guide, GArray *lines);
