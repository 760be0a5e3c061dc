/* SPDX-License-Identifier: BSD-3-Clause */
/* What one connected front end has set up on a device, and the requests that change it. */
#ifndef VHOST_USER_SESSION_H
#define VHOST_USER_SESSION_H

#include "mapping.h"
#include "message.h"
#include "vhost.h"

struct session_ring {
    int kick_fd, call_fd; /* -1 for none */
    bool started;         /* between SET_VRING_KICK and GET_VRING_BASE */
    bool enabled;
};

struct session {
    struct vhost_device *device;
    unsigned ring_count;
    uint64_t features;
    struct mapping *regions[VHOST_USER_MAX_REGIONS];
    struct mapping *log;
    struct session_ring rings[2 * VHOST_MAX_QUEUE_PAIRS];
};

/* The device must have `queue_pairs` pairs, and stays the caller's. */
void session_init(struct session *session, struct vhost_device *device, unsigned queue_pairs);

/* Releases all that the front end gave us, and resets the device for the next one. */
void session_reset(struct session *session);

/* Carries out a request and sends its reply, if one is due. A bad request breaks the device. */
void session_handle(struct session *session, struct message *request, int socket);

/* Why the session cannot go on, or NULL. It also finds what a front end can do without a message:
 * shrink a file, or make a descriptor blocking. */
const char *session_find_fault(const struct session *session);

#endif
