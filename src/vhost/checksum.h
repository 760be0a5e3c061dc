/* SPDX-License-Identifier: BSD-3-Clause */
/* Finishing the checksums that a guest leaves to the device (VIRTIO_NET_F_CSUM). */
#ifndef VHOST_CHECKSUM_H
#define VHOST_CHECKSUM_H

#include "packet.h"

/* Stores the Internet checksum of the bytes from `start` on at start + offset. Both bytes of that
 * field must lie within the frame. */
void checksum_finish(struct packet *frame, uint32_t start, uint32_t offset);

#endif
