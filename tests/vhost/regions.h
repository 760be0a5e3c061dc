/* SPDX-License-Identifier: BSD-3-Clause */
/* A guest's memory for tests: regions between guard pages. Guest-physical, front-end and host
 * addresses all differ, so that a mix-up shows. */
#ifndef TEST_REGIONS_H
#define TEST_REGIONS_H

#include "guest_memory.h"

#include <stddef.h>

#define REGION_SIZE UINT64_C(0x400000)
/* The first two regions are adjacent for the guest, though not for us. Rings go in the third. */
#define LOW_REGION UINT64_C(0x100000)
#define SEAM (LOW_REGION + REGION_SIZE)
#define HOLE (SEAM + REGION_SIZE)
#define RING_REGION UINT64_C(0x100000000)
#define REGION_COUNT 3
#define USER_ADDRESS(guest_address) ((guest_address) + UINT64_C(0x7f0000000000))

void memory_create(struct guest_memory *memory);
void memory_destroy(const struct guest_memory *memory);

/* Moves the contents to new mappings, and removes the old ones. */
void memory_move(struct guest_memory *memory);

void *memory_at(const struct guest_memory *memory, uint64_t address);

/* These two work across the seam. */
void memory_write(const struct guest_memory *memory, uint64_t address, const void *bytes,
                  size_t length);
void memory_read(const struct guest_memory *memory, uint64_t address, void *bytes, size_t length);

#endif
