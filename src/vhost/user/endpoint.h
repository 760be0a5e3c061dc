/* SPDX-License-Identifier: BSD-3-Clause */
/* A Unix socket's path, at which we either listen or connect. */
#ifndef VHOST_USER_ENDPOINT_H
#define VHOST_USER_ENDPOINT_H

#include <sys/stat.h>
#include <sys/un.h>

struct endpoint {
    struct sockaddr_un address;
    int listener;     /* -1 for a client */
    struct stat file; /* the socket that we made, and may remove again */
};

/* Makes a client's endpoint. Returns NULL, or what is wrong; so does endpoint_listen(). */
const char *endpoint_init(struct endpoint *endpoint, const char *path);

/* Makes it a server's. Replaces a socket on which nobody listens, and nothing else. */
const char *endpoint_listen(struct endpoint *endpoint, mode_t mode);

/* Accepts or connects, without waiting. Returns the connection, or -1 and sets errno. */
int endpoint_open_connection(const struct endpoint *endpoint);

void endpoint_close(struct endpoint *endpoint);

#endif
