/* SPDX-License-Identifier: BSD-3-Clause */
/* Fills a folder that is to become OUT/bin. */
#pragma once

#include "stages/builds.h"

/* The build of a variant that a report names. */
const Build *build_named(const Builds *builds, const char *id);

/* Puts the delivered variants into the empty folder; notes their programs, folders and digest. */
gboolean deliver(const Builds *builds, Delivered *delivered, const char *folder, GError **error);

/* The first of a build folder's programs that is not the one in bin, or NULL. */
const char *delivered_find_other(const char *bin, const char *build, const GPtrArray *programs);

/* The paths below a folder that an earlier delivery made. */
Strings *delivered_files(const char *bin);
