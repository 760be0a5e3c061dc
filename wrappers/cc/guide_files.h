/* SPDX-License-Identifier: BSD-3-Clause */
/* What pktpgo writes into a guide's folder for pktpgo-cc: the routines, and a list of these lines.
 *
 *     unit NAME                                          a source that compiles some of the calls
 *     site ROUTINE LINE LAST TEXT HEADING TWINS FILE     the numbers after LAST are a Mark
 */
#ifndef PKTPGO_CC_GUIDE_FILES_H
#define PKTPGO_CC_GUIDE_FILES_H

#define GUIDE_HEADER "pktpgo_guided.h"
#define GUIDE_SITES "sites.txt"

#endif
