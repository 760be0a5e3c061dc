/* SPDX-License-Identifier: BSD-3-Clause */
/* A front end's side of the socket, for tests and the fuzzer. */
#ifndef TESTS_VHOSTD_WIRE_H
#define TESTS_VHOSTD_WIRE_H

#include "protocol.h"

#include <stdbool.h>
#include <stddef.h>

#define WIRE_MAX_FDS 16

/* These two return a socket, or -1. */
int wire_connect(const char *path);
int wire_listen(const char *path);

bool wire_send_bytes(int socket, const void *bytes, size_t size, const int *fds, unsigned fd_count);
bool wire_send(int socket, struct vhost_user_header header, const void *payload, const int *fds,
               unsigned fd_count);

/* A memory file of `size` bytes, or -1. */
int wire_memory_file(size_t size);

#endif
