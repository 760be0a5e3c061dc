/* SPDX-License-Identifier: BSD-3-Clause */
/* The copy mode "guided": the header that its variants are built with. */
#pragma once

#include "model/guide.h"
#include "model/report.h"

/* A guided build's copy of those headers. */
#define GUIDE_IN_BUILD ".guided"

/* Leaves in a folder the generated header, those that it includes, and the list of its calls. */
gboolean guide_write(const Guide *guide, const char *folder, GError **error);

/* Looks for each test's inline copy in the programs of a build, and warns of what is
 * missing. NULL if they cannot be checked. */
Guards *guide_check(const Guide *guide, const char *id, const char *build, const GPtrArray *files);
