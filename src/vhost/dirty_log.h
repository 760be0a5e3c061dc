/* SPDX-License-Identifier: BSD-3-Clause */
/* Marking the guest pages that we write, so that a migration sends them again. */
#ifndef VHOST_DIRTY_LOG_H
#define VHOST_DIRTY_LOG_H

#include "queue.h"

/* Call it after the write: the front end clears a bit and then reads the page, and the release
 * ordering makes sure that it then finds the new bytes. */
OUT_OF_LINE void log_write(struct vhost_queue *queue, uint64_t address, uint64_t length)
{
    const struct vhost_device *device = queue->device;
    uint64_t last_byte = address + length - 1;
    uint64_t last_page = last_byte / VHOST_LOG_PAGE_SIZE;

    if (length == 0)
        return;
    if (last_byte < address || last_page / 8 >= device->log_bytes) {
        queue_break(queue, "the dirty log is too small for address %#llx",
                    (unsigned long long)address);
        return;
    }
    for (uint64_t page = address / VHOST_LOG_PAGE_SIZE; page <= last_page; page++)
        __atomic_fetch_or(&device->log[page / 8], 1 << (page % 8), __ATOMIC_RELEASE);
}

INLINE bool logs_ring_writes(const struct vhost_queue *queue)
{
    return UNLIKELY(queue->logging) && queue->addresses.log_writes;
}

/* Logs a write to the used ring, or to a packed ring's device event area. */
INLINE void log_device_area(struct vhost_queue *queue, const void *field, size_t length)
{
    if (logs_ring_writes(queue)) {
        uint64_t offset = (const uint8_t *)field - (const uint8_t *)queue->used;

        log_write(queue, queue->addresses.log_address + offset, length);
    }
}

#endif
