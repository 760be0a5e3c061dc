/* SPDX-License-Identifier: BSD-3-Clause */
/* The floor's copies. They use pktcpy in every copy mode, so that all modes have the same floor. */
#include "floor.h"

#include "fail.h"
#include "packet.h"
#include "pktcpy.h"

#include <stdlib.h>

#define RX_PAYLOAD (RX_CAPACITY - HEADER_SIZE)

void floor_init(struct floor *floor, const struct guest *guest, uint32_t largest_frame,
                unsigned burst)
{
    size_t segments = (largest_frame + PACKET_DATA_SIZE - 1) / PACKET_DATA_SIZE;

    *floor = (struct floor){.guest = guest, .stride = segments * PACKET_DATA_SIZE + CACHE_LINE};
    floor->staging = aligned_alloc(CACHE_LINE, burst * floor->stride);
    if (!floor->staging)
        fail("out of memory");
}

void floor_destroy(struct floor *floor)
{
    free(floor->staging);
}

void floor_copy(struct floor *floor, const uint32_t *sizes, unsigned count)
{
    uint8_t *const *tx = floor->guest->queues[GUEST_TX].buffers;
    uint8_t *const *rx = floor->guest->queues[GUEST_RX].buffers;
    struct floor at = *floor;

    for (size_t i = 0; i < count; i++)
        pktcpy(at.staging + i * at.stride, tx[at.next_tx++ % RING_SIZE] + HEADER_SIZE, sizes[i]);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *source = at.staging + i * at.stride;
        uint32_t left = sizes[i];

        for (; __builtin_expect(left > RX_PAYLOAD, 0); left -= RX_PAYLOAD, source += RX_PAYLOAD)
            pktcpy(rx[at.next_rx++ % RING_SIZE] + HEADER_SIZE, source, RX_PAYLOAD);
        pktcpy(rx[at.next_rx++ % RING_SIZE] + HEADER_SIZE, source, left);
    }
    *floor = at;
}
