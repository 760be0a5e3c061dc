/* SPDX-License-Identifier: BSD-3-Clause */
/* Making and walking a Traffic, for its readers and printers. */
#pragma once

#include "traffic.h"

#include <stdio.h>

Traffic *histogram_new(const char *format);
void histogram_add(Traffic *traffic, guint size, double weight);
void histogram_make_whole(Traffic *traffic);
void histogram_warn(Traffic *traffic, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The first size above `size` that has packets, or 0. */
guint histogram_next(const Traffic *traffic, guint size);

/* Each reads `file` from its first byte, and closes it. Their messages leave out its name. */
Traffic *csv_read(FILE *file, GError **error);
Traffic *capture_read_pcap(FILE *file, GError **error);
Traffic *capture_read_pcapng(FILE *file, GError **error);
