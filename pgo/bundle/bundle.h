/* SPDX-License-Identifier: BSD-3-Clause */
/* A profile bundle: one JSON file with which another machine builds what this one trained.
 *
 * {"bundle": "pktpgo", "format": 1, "checksum", "contents": {"pktpgo", "project", "source",
 *  "machine", "training", "profiles": [NAME], "builds": [{"compiler", "copy", "steps", "options",
 *  "profiles": {NAME: {PATH: BASE64}}}], "guide": see model/guide.h, if a build is guided}}
 *
 * "steps" is null, unless the bundle holds the winner of a tuning: then it lists their names.
 * A bundle is data from a stranger. Its compilers and options are compared with ours, never used.
 */
#ifndef PGO_BUNDLE_BUNDLE_H
#define PGO_BUNDLE_BUNDLE_H

#include "plan/plan.h"

#define BUNDLE_IN_OUT "profiles/pktpgo.bundle"
enum {
    BUNDLE_FORMAT = 1
};

/* Packs the profiles of the instrumented variants. record gives "machine" and "training". */
gboolean bundle_write(const Plan *plan, const GPtrArray *instrumented, const json_t *record,
                      const char *path, GError **error);

/* The contents, once they are known to be whole and to hold only plain names and paths. */
json_t *bundle_read(const char *path, GError **error);

/* Everything about a configured variant that a profile depends on, apart from the sources. */
json_t *bundle_options(const Plan *plan, const Variant *variant);

#endif
