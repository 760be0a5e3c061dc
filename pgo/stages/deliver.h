/* SPDX-License-Identifier: BSD-3-Clause */
/* Fills a folder that is to become OUT/bin. */
#pragma once

#include "stages/builds.h"

/* The build of a variant that a report names. */
const Build *build_named(const Builds *builds, const char *id);

/* Puts the delivered variants into the empty folder; notes their programs, folders and digest. */
gboolean deliver(const Builds *builds, Delivered *delivered, const char *folder, GError **error);

/* The paths below a folder that an earlier delivery made. */
Strings *delivered_files(const char *bin);
