/* SPDX-License-Identifier: BSD-3-Clause */
/* A vhost-user port: a socket, and a virtio-net device that one front end after another sets up.
 *
 * No call waits. Make all of them, and the device's bursts, from one thread. Ignore SIGPIPE,
 * because a front end may pass a pipe for its interrupts. */
#ifndef VHOST_USER_H
#define VHOST_USER_H

#include "vhost.h"

#include <sys/types.h>

/* A front end has this long to finish a message that it has begun. */
#define VHOST_USER_STALL_SECONDS 2

struct vhost_user_config {
    const char *path;
    bool client; /* connect to the front end, instead of listening */
    mode_t mode; /* of a server's socket */
    unsigned queue_pairs;
    bool sigio; /* raise SIGIO when there is work, so that a polling loop need not ask */
    void (*log)(const char *path, const char *line); /* may be NULL */
};

struct vhost_user_port;

/* Returns NULL and sets *problem on failure. The path must outlive the port. */
struct vhost_user_port *vhost_user_open(const struct vhost_user_config *config,
                                        const char **problem);
void vhost_user_close(struct vhost_user_port *port);

/* Connects, handles requests, and drops a front end that has left or has broken its device.
 * Call it when there is work, and a few times a second while connected or a client. Queues start
 * and stop only in here. Returns true if it left requests for an immediate next call. */
bool vhost_user_service(struct vhost_user_port *port);

/* Readable when there is work; -1 for a client that is not connected. */
int vhost_user_fd(const struct vhost_user_port *port);

bool vhost_user_is_connected(const struct vhost_user_port *port);

/* The same device, with the same queues, for the life of the port. */
struct vhost_device *vhost_user_device(const struct vhost_user_port *port);

/* Readable once the guest has kicked the queue; -1 if the queue must be polled. */
int vhost_user_kick_fd(const struct vhost_user_port *port, unsigned queue);

#endif
