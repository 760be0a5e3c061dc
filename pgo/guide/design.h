/* SPDX-License-Identifier: BSD-3-Clause */
/* A guide: for each hot call of rte_memcpy, its tests and its fallback.
 *
 * {"format": 1, "bytes", "sites": [{"file", "match", "line", "last_line", "function",
 *  "steps": [{"low", "high", "permille", "unrolled"}], "fallback": "pktcpy" or "libc"}]}
 *
 * "match" is the end of the path by which a call is recognised, and "bytes" the estimated code. */
#ifndef PGO_GUIDE_DESIGN_H
#define PGO_GUIDE_DESIGN_H

#include "base/common.h"

enum {
    GUIDE_FORMAT = 1
};

/* Designs a guide for recorded sites (sites/site.h), within a budget of code bytes. */
json_t *guide_design(const json_t *sites, guint budget);

/* Whether a guide from elsewhere holds only what guide_design could have put in. */
gboolean guide_validate(const json_t *guide, GError **error);

#endif
