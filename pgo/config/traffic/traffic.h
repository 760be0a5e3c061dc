/* SPDX-License-Identifier: BSD-3-Clause */
/* Traffic: how many packets there are of each size, from a list, a CSV file or a capture.
 * It is in kept memory. */
#pragma once

#include "base/kept.h"

/* The largest frame that Linux's BIG TCP hands to a capture. */
#define TRAFFIC_MAX_SIZE 524288

typedef struct {
    const char *format;
    double *counts; /* indexed by size; whole numbers once the reader has finished */
    guint largest;
    double total;
    double scale;        /* what the input's weights were multiplied by to make them whole */
    const char *warning; /* what the user should know, such as that it was cut short; or NULL */
} Traffic;

/* Reads "64", "32..256" or "60:7, 590:4, 1514:1". Weights may be fractions or percentages. */
Traffic *traffic_parse_list(const char *text, GError **error);

/* Reads a CSV histogram, a pcap file or a pcapng file, told apart by content. */
Traffic *traffic_read_file(const char *path, GError **error);

/* "SIZE COUNT\n" for each size, in rising order. Fractional weights are scaled to whole counts. */
char *traffic_to_lines(const Traffic *traffic);

/* "SIZE:COUNT,SIZE:COUNT", or "SIZE" if there is only one. */
char *traffic_to_list(const Traffic *traffic);

/* The command `pktpgo traffic FILE [--json]`. */
gboolean traffic_show(const char *path, gboolean json, GError **error);
