/* SPDX-License-Identifier: BSD-3-Clause */
/* The floor's copies. They use pktcpy in every copy mode, so that all modes have the same floor. */
#include "floor.h"

#include "fail.h"
#include "pktcpy.h"
#include "sizes.h"
#include "vhost_burst.h"

#include <stdlib.h>
#include <sys/param.h>

#define RX_PAYLOAD (RX_CAPACITY - HEADER_SIZE)

void floor_init(struct floor *floor, const struct guest *guest, const uint32_t *sequence)
{
    uint64_t bytes = 0;
    uint32_t largest = 0;

    for (size_t i = 0; i < SEQUENCE_LENGTH; i++) {
        bytes += sequence[i];
        largest = MAX(largest, sequence[i]);
    }
    *floor = (struct floor){
        .guest = guest,
        .stride = roundup(largest, PACKET_DATA_SIZE) + CACHE_LINE,
        .step = VHOST_BURST >> vhost_halvings(SEQUENCE_LENGTH, bytes),
    };
    floor->staging = aligned_alloc(CACHE_LINE, floor->step * floor->stride);
    if (!floor->staging)
        fail("out of memory");
}

void floor_destroy(struct floor *floor)
{
    free(floor->staging);
}

static void copy_step(struct floor *floor, const uint32_t *sizes, unsigned count)
{
    uint8_t *const *tx = floor->guest->queues[GUEST_TX].buffers;
    uint8_t *const *rx = floor->guest->queues[GUEST_RX].buffers;
    struct floor at = *floor;
    const size_t sets = at.guest->buffer_sets;
    const size_t start =
        HEADER_SIZE + (sets > 1 ? at.next_tx / RING_SIZE % sets * at.guest->set_bytes : 0);

    for (size_t i = 0; i < count; i++)
        pktcpy(at.staging + i * at.stride, tx[at.next_tx++ % RING_SIZE] + start, sizes[i]);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *source = at.staging + i * at.stride;
        uint32_t left = sizes[i];

        for (; __builtin_expect(left > RX_PAYLOAD, 0); left -= RX_PAYLOAD, source += RX_PAYLOAD)
            pktcpy(rx[at.next_rx++ % RING_SIZE] + start, source, RX_PAYLOAD);
        pktcpy(rx[at.next_rx++ % RING_SIZE] + start, source, left);
    }
    *floor = at;
}

void floor_copy(struct floor *floor, const uint32_t *sizes, unsigned count)
{
    for (unsigned done = 0; done < count; done += floor->step)
        copy_step(floor, sizes + done, MIN(floor->step, count - done));
}
