/* SPDX-License-Identifier: BSD-3-Clause */
/* A finding: a behaviour that shows, as a folder that a person can check and file. */
#pragma once

#include "commands/upstream/cost.h"

typedef struct {
    const char *name;
    const ProbeResult *result; /* of the compiler that it was found with */
    Cost cost;
} Finding;

/* One for each question and family that shows it, with the newest version that does. */
GPtrArray *findings_from(const GPtrArray *questions);

/* Writes the folder PARENT/NAME. */
gboolean finding_write(const Finding *finding, const char *cpu, const char *parent, GError **error);
