/* SPDX-License-Identifier: BSD-3-Clause */
/* Names that pktpgo and pktpgo-cc agree on: mostly of what is left beside an object or a program.
 */
#ifndef PKTPGO_CC_OUTPUTS_H
#define PKTPGO_CC_OUTPUTS_H

/* The link's words, each ending with a NUL. */
#define LINK_RECORD_SUFFIX ".pktpgo-link"
/* A folder with the machine code that LTO made. */
#define LTO_FOLDER_SUFFIX ".pktpgo-lto"
/* What the compiler printed while it read a profile. */
#define MESSAGES_SUFFIX ".pktpgo-said"

/* When pktpgo tries a recipe, this names the objects that it has. Only cold ones can be taken. */
#define RECIPE_SHARE_VARIABLE "PKTPGO_CC_SHARE"

#endif
