/* SPDX-License-Identifier: BSD-3-Clause */
/* Adds up what recording programs wrote (wrappers/sites/protocol.h), by place in the source. */
#pragma once

#include "model/site.h"

typedef struct Tally Tally;

/* build is the recording build's folder, and source the project's. It is kept. */
Tally *tally_new(const char *build, const char *source);

/* The text of a site's file, or "". */
char *site_source(const char *file, const char *build, const char *source);

/* Reads one file. */
gboolean tally_read(Tally *tally, const char *path, const char *workload, GError **error);

typedef struct {
    GPtrArray *sites;  /* of Site, not yet weighted or ranked */
    GPtrArray *orders; /* of Order, the same */
    GPtrArray *gaps;   /* a sentence for each kind of call that could not be counted */
} Tallied;

/* Nothing can be read after this. */
const Tallied *tally_finish(Tally *tally);
