/* SPDX-License-Identifier: BSD-3-Clause */
/* Knows a line of source again after lines above it have come or gone. pktpgo uses this too. */
#ifndef PKTPGO_CC_MARK_H
#define PKTPGO_CC_MARK_H

#include <stdint.h>

typedef struct {
    uint32_t text;    /* a hash of the line without its white space; 0 if there is no such line */
    uint32_t heading; /* the same for the last line before it that is not indented: its function */
    uint32_t twins;   /* equal lines between the two */
} Mark;

/* source is the text of a whole file. Lines count from 1. */
Mark mark_at(const char *source, uint32_t line);

/* The line that is most like the marked one, which was at old_line; 0 if none has its text. */
uint32_t mark_find(const char *source, Mark mark, uint32_t old_line);

#endif
