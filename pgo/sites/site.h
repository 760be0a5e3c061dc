/* SPDX-License-Identifier: BSD-3-Clause */
/* A copy site's rank, and its extent in the source. */
#pragma once

#include "model/site.h"

/* Which of an instruction's Frames (sites/debug.h) lies within the site's call, or -1. */
gint site_depth(const Site *site, const GArray *frames);

/* Gives each site its share of the cost, marks the hot ones, and puts the costliest first. */
void sites_rank(GPtrArray *sites);

/* The line on which the call that starts at a line and column (0: unknown) of a source ends. */
guint site_last_line(const char *const *lines, guint line, guint column);
