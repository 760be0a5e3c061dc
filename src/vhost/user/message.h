/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads vhost-user messages piece by piece, and writes replies. Nothing here ever waits. */
#ifndef VHOST_USER_MESSAGE_H
#define VHOST_USER_MESSAGE_H

#include "protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* All zeroes is an empty message. */
struct message {
    struct vhost_user_header header;
    union vhost_user_payload payload;
    size_t received; /* bytes of header and payload so far */
    unsigned fd_count;
    int fds[VHOST_USER_MAX_REGIONS]; /* owned; -1 once taken */
};

enum message_status {
    MESSAGE_COMPLETE,
    MESSAGE_PENDING, /* the socket has no more for now */
    MESSAGE_CLOSED,  /* the front end left between two messages */
    MESSAGE_BAD,
};

/* Goes on reading `message`. With MESSAGE_BAD, *problem says what is wrong. */
enum message_status message_receive(struct message *message, int socket, const char **problem);

/* Passes the first descriptor to the caller; -1 if there is none. */
int message_take_fd(struct message *message);

/* Closes the descriptors that nobody took, and makes the message empty. */
void message_clear(struct message *message);

/* Every reply that we send has 8 bytes of payload. Fails if the socket is full or closed. */
bool message_reply(const struct message *request, int socket, uint64_t payload);

#endif
