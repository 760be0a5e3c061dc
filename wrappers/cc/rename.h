/* SPDX-License-Identifier: BSD-3-Clause */
/* Points guided calls of memcpy at their routines, in a preprocessed copy of the source. A macro
 * could not do that: it cannot tell a call from a declaration or a member, nor one file from
 * another. */
#ifndef PKTPGO_CC_RENAME_H
#define PKTPGO_CC_RENAME_H

#include "call.h"
#include "guide.h"

/* Makes the two calls that a compile becomes: the first writes the copy with the guide's header at
 * its top, and the second compiles it. */
Call rename_preprocessing(const Call *call, const char *header);
Call rename_compiling(const Call *call);

/* Edits the copy, between the two. */
void rename_calls(const Call *call, const GuidedCalls *guided);

#endif
