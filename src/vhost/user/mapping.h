/* SPDX-License-Identifier: BSD-3-Clause */
/* A shared mapping of a front end's file, which stays safe to touch if the file shrinks.
 * The first mapping installs a handler for SIGBUS. Create, use and destroy all in one thread. */
#ifndef VHOST_USER_MAPPING_H
#define VHOST_USER_MAPPING_H

#include <stdbool.h>
#include <stdint.h>

struct mapping;

/* Returns NULL and sets *problem on failure. Does not keep `fd`. */
struct mapping *mapping_create(int fd, uint64_t offset, uint64_t size, const char **problem);

/* These two accept NULL. */
void mapping_destroy(struct mapping *mapping);

/* Whether an access has found the file too short. Private zeroes have then taken its place. */
bool mapping_is_lost(const struct mapping *mapping);

/* Where the byte at `offset` is. */
uint8_t *mapping_data(const struct mapping *mapping);

#endif
