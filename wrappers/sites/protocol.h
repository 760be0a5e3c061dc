/* SPDX-License-Identifier: BSD-3-Clause */
/* What the recording build, the recorder and pktpgo agree on.
 *
 * A program writes one file for each of its modules into the folder that the variable names:
 *
 *     pktpgo-sites 1 PATH
 *     site RETURN-ADDRESS FLAGS
 *     size BYTES CALLS | source OFFSET CALLS | destination OFFSET CALLS    of the site above
 *     end LOST-CALLS 0
 */
#ifndef PKTPGO_SITES_PROTOCOL_H
#define PKTPGO_SITES_PROTOCOL_H

#define PKTPGO_SITES_VARIABLE "PKTPGO_SITES"
#define PKTPGO_SITES_HEADER "pktpgo-sites 1 "

/* The flags of a site: its routine, and whether the compiler knew the size. */
#define PKTPGO_SITES_MEMCPY 0U
#define PKTPGO_SITES_RTE_MEMCPY 1U
#define PKTPGO_SITES_PKTCPY 2U
#define PKTPGO_SITES_CONSTANT 4U

/* For each program or library. Calls beyond these limits are counted as lost. */
#define PKTPGO_SITES_MOST 65536
#define PKTPGO_SITES_SMALL 2048
#define PKTPGO_SITES_MOST_LARGE 524288 /* pairs of a site and a size that is not small */

#endif
