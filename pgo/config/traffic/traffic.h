/* SPDX-License-Identifier: BSD-3-Clause */
/* Traffic: how many packets there are of each size, from a list, a CSV file or a capture. */
#pragma once

#include "base/common.h"

typedef struct Traffic Traffic;

/* Reads "64", "32..256" or "60:7, 590:4, 1514:1". Weights may be fractions or percentages. */
Traffic *traffic_parse_list(const char *text, GError **error);

/* Reads a CSV histogram, a pcap file or a pcapng file, told apart by content. */
Traffic *traffic_read_file(const char *path, GError **error);

/* What the user should know about the input, such as that it was cut short; or NULL. */
const char *traffic_warning(const Traffic *traffic);

/* "SIZE COUNT\n" for each size, in rising order. Fractional weights are scaled to whole counts. */
char *traffic_to_lines(const Traffic *traffic);

/* "SIZE:COUNT,SIZE:COUNT", or "SIZE" if there is only one. */
char *traffic_to_list(const Traffic *traffic);

/* The command `pktpgo traffic FILE [--json]`. */
gboolean traffic_show(const char *path, gboolean json, GError **error);

void traffic_free(Traffic *traffic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)
