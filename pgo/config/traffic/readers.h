/* SPDX-License-Identifier: BSD-3-Clause */
/* One reader for each kind of file. Their messages leave out the file's name. */
#pragma once

#include "traffic.h"

#include <stdio.h>

/* Each reads `file` from its first byte, and closes it. */
Traffic *csv_read(FILE *file, GError **error);
Traffic *capture_read_pcap(FILE *file, GError **error);
Traffic *capture_read_pcapng(FILE *file, GError **error);

/* What the readers of pcap and pcapng have in common. */
typedef struct {
    Traffic *traffic;
    guint64 impossible; /* packets whose length no frame can have */
} Capture;

void capture_count(Capture *capture, guint32 wire_length);

/* Gives up the capture's traffic. `damage` says what stopped the reading, unless the file just
 * ended; it is `truncated` if it ended inside a record. */
Traffic *capture_finish(Capture *capture, gboolean truncated, const char *damage, GError **error);
