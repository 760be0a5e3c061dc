/* SPDX-License-Identifier: BSD-3-Clause */
/* A device that a guest has broken, and the one line that says why. */
#include "queue.h"

#include <stdarg.h>
#include <stdio.h>

bool vhost_device_break(struct vhost_device *device, const char *format, ...)
{
    va_list arguments;

    if (atomic_exchange(&device->broken, true))
        return false;
    va_start(arguments, format);
    vsnprintf(device->fault, sizeof(device->fault), format, arguments);
    va_end(arguments);
    atomic_store(&device->fault_written, true);
    return false;
}

bool queue_break(struct vhost_queue *queue, const char *format, ...)
{
    char reason[sizeof(queue->device->fault)];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof(reason), format, arguments);
    va_end(arguments);
    return vhost_device_break(queue->device, "queue %u: %s", queue->index, reason);
}

const char *vhost_device_fault(const struct vhost_device *device)
{
    return atomic_load(&device->fault_written) ? device->fault : NULL;
}
