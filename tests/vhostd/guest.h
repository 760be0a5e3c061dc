/* SPDX-License-Identifier: BSD-3-Clause */
/* A mock front end with split rings. As under QEMU, its ring and buffer addresses are of different
 * spaces. Rings and buffers lie in two regions of one file. Every call asserts its success. */
#ifndef TESTS_VHOSTD_GUEST_H
#define TESTS_VHOSTD_GUEST_H

#include "vhost.h"
#include "wire.h"

enum {
    GUEST_PAIRS = 2,
    GUEST_RINGS = 2 * GUEST_PAIRS,
    GUEST_RING_SIZE = 64,
    GUEST_RING_BYTES = 3 * 4096, /* a page each for descriptors, available and used ring */
    GUEST_BUFFER_BYTES = 2048,
    GUEST_BUFFERS_OFFSET = GUEST_RINGS * GUEST_RING_BYTES,
    GUEST_MEMORY_BYTES = GUEST_BUFFERS_OFFSET + GUEST_RINGS * GUEST_RING_SIZE * GUEST_BUFFER_BYTES,
    GUEST_PHYSICAL_BASE = 0x100000,
    GUEST_USER_BASE = 0x70000000,
};

#define GUEST_FEATURES                                                                             \
    (VHOST_FEATURE(VIRTIO_F_VERSION_1) | VHOST_FEATURE(VIRTIO_NET_F_MRG_RXBUF) |                   \
     VHOST_FEATURE(VIRTIO_NET_F_CSUM) | VHOST_FEATURE(VIRTIO_RING_F_INDIRECT_DESC) |               \
     VHOST_USER_HAS_PROTOCOL_FEATURES)

struct guest_ring {
    struct vring vring;
    int kick, call;
    uint16_t consumed; /* of the used ring */
};

struct guest {
    int socket, memory_fd;
    uint8_t *memory;
    unsigned pairs;
    struct guest_ring rings[GUEST_RINGS];
};

/* Takes over a connected socket, and starts `pairs` queue pairs. */
struct guest *guest_start(int socket, unsigned pairs);
struct guest *guest_connect(const char *path);
void guest_free(struct guest *guest);

/* Sends a request with at most one descriptor, and returns its reply or acknowledgement. */
uint64_t guest_request(struct guest *guest, enum vhost_user_request request, const void *payload,
                       uint32_t size, int fd);
uint64_t guest_read_reply(struct guest *guest, enum vhost_user_request request);
uint64_t guest_set_state(struct guest *guest, enum vhost_user_request request, uint32_t ring,
                         uint32_t value);
void guest_send_memory_table(struct guest *guest);

/* Copies all memory to a new file, and sends that. The rings must be at rest. */
void guest_move_memory(struct guest *guest);

/* Turns dirty logging on, and returns the log's file. */
int guest_start_logging(struct guest *guest, uint64_t log_bytes);

uint64_t guest_buffer_address(unsigned ring, unsigned slot);

/* Makes a descriptor available, and kicks if asked to. */
void guest_publish(struct guest *guest, unsigned ring, uint16_t head);

/* Frames are known by number. Sending waits for a free slot; receiving waits, and compares. */
void guest_send(struct guest *guest, unsigned pair, uint32_t number);
void guest_receive(struct guest *guest, unsigned pair, uint32_t number);

/* Passes `count` frames on the first pair. */
void guest_pass_frames(struct guest *from, struct guest *to, uint32_t count);

#endif
