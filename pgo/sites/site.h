/* SPDX-License-Identifier: BSD-3-Clause */
/* Copy sites, as report.json holds them. docs/sites.md lists the members. */
#ifndef PGO_SITES_SITE_H
#define PGO_SITES_SITE_H

#include "base/common.h"

enum {
    MOST_HOT_SITES = 12
};

/* The sizes that a profile saw: those of the workload that it is named after, or else of all
 * workloads, weighted as in the mix and scaled to the site's calls. profile may be NULL. */
json_t *site_sizes(const json_t *site, const char *profile);

/* Whether the training of a profile ran the site. */
gboolean site_was_reached(const json_t *site, const char *profile);

/* Which of an instruction's Frames (sites/debug.h) lies within the site's call, or -1. */
gint site_depth(const json_t *site, const GArray *frames);

/* "FILE:LINE" */
char *site_place(const json_t *site);

/* Gives each site its "cost_share" and "hot", and returns them with the costliest first. */
json_t *sites_rank(const json_t *sites);

/* The line on which the call that starts at a line and column (0: unknown) of a source ends. */
guint site_last_line(const char *const *lines, guint line, guint column);

#endif
