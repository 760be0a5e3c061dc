/* SPDX-License-Identifier: BSD-3-Clause */
/* A list of packet sizes with their shares, such as "60:7,590:4,1514:1". */
#ifndef TESTPMD_SIZE_MIX_H
#define TESTPMD_SIZE_MIX_H

#include <glib.h>

#define SMALLEST_PACKET 42 /* testpmd writes Ethernet, IPv4 and UDP headers */
#define LARGEST_PACKET 65000

struct size_share {
    guint size;
    guint64 count;
};

/* Returns an array of struct size_share, by rising size. */
GArray *size_mix_parse(const char *text, GError **error);

guint size_mix_largest(const GArray *mix);

/* Returns the mix scaled to exactly `packets` packets, in an order that depends on `seed`. */
GArray *size_mix_scale(const GArray *mix, guint packets, guint32 seed);

#endif
