/* SPDX-License-Identifier: BSD-3-Clause */
/* Compiles an object once for all the variants in which it is the same.
 *
 * An entry is named after the command, and holds the outputs and a digest of every file that the
 * compiler read. The copy mode is part of the name only if rte_memcpy.h was among those files.
 * A profile and a guide are read unseen: their name is part of the entry's, and their files are
 * part of the digest. */
#ifndef PKTPGO_CC_SHARE_H
#define PKTPGO_CC_SHARE_H

#include "call.h"
#include "rules.h"

#include <stdint.h>

typedef struct {
    const char *entry;      /* for an object that no copy mode changes */
    const char *copy_entry; /* for one that includes the redirect */
    const Call *call;
    Words revisions; /* each has entries of its own, and this one comes first */
    Words unseen;    /* inputs that the depfile lacks */
    int64_t opened;  /* in nanoseconds */
} Share;

/* Waits for any other variant that is compiling the same object, and holds it until exit. The
 * rules are those for the call's source, and the call lacks their copy flags. */
Share share_open(const Rules *rules, const Call *call, bool reads_unseen);

/* Returns true if the call's outputs are now in place. */
bool share_fetch(const Share *share);

/* Offers the outputs to the other variants. A failure only costs them a compile. */
void share_store(const Share *share);

#endif
