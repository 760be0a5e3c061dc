/* SPDX-License-Identifier: BSD-3-Clause */
/* What the readers of pcap and pcapng have in common. */
#ifndef TRAFFIC_CAPTURE_H
#define TRAFFIC_CAPTURE_H

#include "traffic.h"

typedef struct {
    Traffic *traffic;
    guint64 impossible; /* packets whose length no frame can have */
} Capture;

void capture_count(Capture *capture, guint32 wire_length);

/* Gives up the capture's traffic. `damage` says what stopped the reading, unless the file just
 * ended; it is `truncated` if it ended inside a record. */
Traffic *capture_finish(Capture *capture, gboolean truncated, const char *damage, GError **error);

#endif
