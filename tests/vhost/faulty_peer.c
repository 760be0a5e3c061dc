/* SPDX-License-Identifier: BSD-3-Clause */
/* A peer for pktpgo-bench: our own back end on a split ring, with one frame spoilt afterwards in
 * the way that $DAMAGE names. */
#include "backend.h"

#include <linux/virtio_ring.h>
#include <stdlib.h>
#include <string.h>

#define VICTIM 300

static const struct guest_queue *rx;
static bool finished;

static void faulty_open(const struct guest *guest)
{
    rx = &guest->queues[GUEST_RX];
    own_backend.open(guest);
}

static void spoil(struct vring_used_elem *entry, const char *damage)
{
    uint8_t *buffer = rx->buffers[entry->id];
    const struct {
        const char *name;
        uint8_t *byte;
    } places[] = {
        {"header", buffer},     {"first", buffer + HEADER_SIZE}, {"last", buffer + entry->len - 1},
        {"before", buffer - 1}, {"after", buffer + entry->len},  {"id", (uint8_t *)&entry->id},
    };

    for (size_t i = 0; i < sizeof(places) / sizeof(places[0]); i++)
        if (strcmp(damage, places[i].name) == 0)
            *places[i].byte ^= 1;
    if (strcmp(damage, "longer") == 0)
        entry->len++;
    if (strcmp(damage, "shorter") == 0)
        buffer[--entry->len] = buffer[-1];
    if (strcmp(damage, "repeated") == 0)
        memcpy(buffer, rx->buffers[entry->id - 1], entry->len);
}

static void faulty_forward(void)
{
    struct vring_used *used = rx->device_area;
    const char *damage = getenv("DAMAGE");

    if (finished && damage && strcmp(damage, "stall") == 0)
        return;
    own_backend.forward();
    if (!finished && damage && used->idx > VICTIM) {
        spoil(&used->ring[VICTIM % RING_SIZE], damage);
        finished = true;
    }
}

static const char *nothing_to_say(void)
{
    return NULL;
}

static void faulty_close(void)
{
    own_backend.close();
}

const struct backend peer_backend = {faulty_open, faulty_forward, nothing_to_say, nothing_to_say,
                                     faulty_close};
