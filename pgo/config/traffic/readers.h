/* SPDX-License-Identifier: BSD-3-Clause */
/* One reader for each kind of file. Their messages leave out the file's name. */
#ifndef TRAFFIC_READERS_H
#define TRAFFIC_READERS_H

#include "traffic.h"

#include <stdio.h>

/* Each reads `file` from its first byte, and closes it. */
Traffic *csv_read(FILE *file, GError **error);
Traffic *capture_read_pcap(FILE *file, GError **error);
Traffic *capture_read_pcapng(FILE *file, GError **error);

#endif
