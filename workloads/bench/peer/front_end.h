/* SPDX-License-Identifier: BSD-3-Clause */
/* Just enough of a vhost-user front end to hand the guest to a peer. */
#ifndef PEER_FRONT_END_H
#define PEER_FRONT_END_H

#include "guest.h"

/* We are the server: as a server, librte_vhost takes a second to notice its own socket. */
int front_end_listen(const char *path);

/* Takes the back end that has connected through the whole set-up, and closes the listener. The
 * connection stays open. */
void front_end_start(int listener, const struct guest *guest);

#endif
