/* SPDX-License-Identifier: BSD-3-Clause */
/* The calls that a guided build gives routines of their own, where they stand now. */
#ifndef PKTPGO_CC_GUIDE_H
#define PKTPGO_CC_GUIDE_H

#include "guide_files.h"
#include "words.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    const char *routine, *name; /* the name of its file, without folders */
    struct stat file;
    uint32_t first, last; /* the lines that it has now */
} GuidedCall;

typedef struct {
    GuidedCall *calls;
    size_t count;
} GuidedCalls;

/* From a guide's folder, which may be NULL. There are none unless the guide names that source. */
GuidedCalls guide_load(const char *folder, const char *source);

/* The routine for the calls on a line of a file, or NULL. */
const char *guide_routine_at(const GuidedCalls *guided, const char *path, uint32_t line);

#endif
