/* SPDX-License-Identifier: BSD-3-Clause */
/* A flight recorder: a copy of the most recent packets, to look at after something went wrong. */
#ifndef RECORDER_H
#define RECORDER_H

#include <rte_mbuf.h>
#include <stdbool.h>

/* Keeps the first segment of each packet. */
void recorder_add(struct rte_mbuf *const *packets, unsigned count);

/* Writes the packets in pcap format, oldest first and without times. Sets errno on failure. */
bool recorder_save(const char *path);

#endif
