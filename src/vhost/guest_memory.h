/* SPDX-License-Identifier: BSD-3-Clause */
/* The guest's memory as the back end sees it: regions, and address translation with bounds. */
#ifndef GUEST_MEMORY_H
#define GUEST_MEMORY_H

#include <stdint.h>

#define GUEST_MEMORY_MAX_REGIONS 32

struct guest_region {
    uint64_t guest_address; /* guest-physical: what descriptors hold */
    uint64_t user_address;  /* virtual in the front end: what ring addresses hold */
    uint64_t size;
    uint8_t *host; /* where the caller mapped the region's first byte */
};

/* Zero-initialise it, then add regions. The caller owns the mappings. */
struct guest_memory {
    unsigned count;
    struct guest_region regions[GUEST_MEMORY_MAX_REGIONS];
};

/* Returns NULL, or why the region is refused: it is empty, wraps round the address space,
 * overlaps another one's guest addresses, or is one too many. */
const char *guest_memory_add(struct guest_memory *memory, const struct guest_region *region);

/* The region that holds a guest-physical address, or NULL. */
const struct guest_region *guest_memory_find(const struct guest_memory *memory, uint64_t address);

/* Where `size` bytes at a front end's virtual address are; NULL unless one region holds all. */
void *guest_memory_map_user(const struct guest_memory *memory, uint64_t address, uint64_t size);

/* The guest-physical address of a byte that one of the calls above has found. */
uint64_t guest_memory_address_of(const struct guest_memory *memory, const void *host);

#endif
