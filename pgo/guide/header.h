/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide as C, and as the list of calls for pktpgo-cc. */
#pragma once

#include "cc/guide_files.h"
#include "model/guide.h"

/* If lines is not NULL, it gets the guint number of the line that copies, for each test of each
 * site in turn, or for its fallback if it has none. */
char *guide_to_header(const Guide *guide, GArray *lines);

char *guide_to_list(const Guide *guide);

/* That of a site, by its index. */
const char *guide_routine_name(const Guide *guide, guint index);
