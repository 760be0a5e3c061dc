/* SPDX-License-Identifier: BSD-3-Clause */
#include "look_ahead.h"

/* A buffer that has not come round again after so many bytes has left the second-level cache. The
 * limit is not critical, since fetching ahead from the third level neither gains nor loses. */
#define FAR_BYTES (2U << 20)

void look_ahead_long(struct buffer_watch *watch, const struct run *run, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (UNLIKELY(run->payloads[i] == watch->payload))
            *watch = (struct buffer_watch){.payload = watch->payload};
    watch->bytes_since += (uint32_t)count * run->used[0].len;
    if (UNLIKELY(watch->bytes_since > FAR_BYTES))
        *watch = (struct buffer_watch){.payload = run->payloads[0], .is_far = true};
    for (size_t i = 0; watch->is_far && i < count; i++)
        pktcpy_prefetch(run->payloads[i], run->used[i].len - NET_HEADER_SIZE);
}
