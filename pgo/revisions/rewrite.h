/* SPDX-License-Identifier: BSD-3-Clause */
/* A source file with some calls of rte_memcpy replaced. */
#pragma once

#include "revisions/calls.h"

typedef enum {
    REWRITE_FOR_TRIAL,       /* no line changes its number */
    REWRITE_KEEPING_INCLUDE, /* rte_memcpy.h stays */
    REWRITE_TIDILY,          /* it goes, if nothing in the file needs it any more */
} Rewriting;

/* calls may have those of other files too. Continuation lines and includes are put right. */
char *rewrite_to_memcpy(const CallFile *file, const GPtrArray *calls, Rewriting how);

/* Each of its calls among these gets the name PKTPGO_CALL_N, N being its index there. The file
 * includes the header first. */
char *rewrite_to_count(const CallFile *file, const GPtrArray *calls, const char *header);
